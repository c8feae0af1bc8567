import type { Match } from "fairdeal-client";
import type { JSX } from "preact";
import { rich, t } from "../../language/text.ts";
import { Copyable } from "../../parts/copyable.tsx";
import { Form } from "../../parts/form.tsx";
import { Name } from "../../parts/name.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Timer, useNow } from "../../parts/time.tsx";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";

/** The lobby: who has come, who is ready, and how to invite more. */
export function Gathering({ match, code }: { match: Match; code: string }): JSX.Element {
  const { info, me } = match;
  const { players, capacity } = info;
  const now = useNow(match);
  const awaited = players.filter(({ awaitedUntil }) => (awaitedUntil ?? Infinity) > now);
  const longestWait = Math.max(...players.map(({ awaitedUntil }) => awaitedUntil ?? 0)) - now;
  async function leave(): Promise<void> {
    await match.leave();
    navigate(paths.game(info.game, { preset: info.preset }), { replace: true });
  }
  return (
    <div class="columns">
      <Panel
        title={t("Players")}
        icon="person"
        aside={
          <span class="muted">{t("{count} of {total}", { count: players.length, total: capacity })}</span>
        }
      >
        <p class="muted">
          {awaited.length < 2
            ? t("Waiting for a second player.")
            : t("The countdown begins when everyone is ready.")}
          {awaited.length > 2 && longestWait > 0 && (
            <>
              {" "}
              {rich("In {time} it can begin without whoever is away.", { time: <Timer ms={longestWait} /> })}
            </>
          )}
        </p>
        {me ? (
          <div class="lobby-actions">
            <Form
              action={me.ready ? t("I am not ready") : t("I am ready")}
              variant={me.ready ? "plain" : "primary"}
              onSubmit={() => match.ready(!me.ready)}
            />
            <Form action={t("Leave")} variant="plain" onSubmit={leave} />
          </div>
        ) : (
          awaited.length < capacity && (
            <a class="button primary" href={paths.lobby(code)}>
              {t("Join as a player")}
            </a>
          )
        )}
        {/* Last, so that the buttons stay put while players come and go. */}
        <ul class="rows" aria-live="polite">
          {players.map(({ playerId, name, ready, connected }) => (
            <li key={playerId}>
              <div class="summary">
                <Name playerId={playerId} name={name} you={playerId === me?.playerId} />
              </div>
              <span class={ready && connected ? "badge good" : "badge"}>
                {!connected ? t("Away") : ready ? t("Ready") : t("Not ready")}
              </span>
            </li>
          ))}
        </ul>
      </Panel>
      <Panel title={t("Invite")} icon="link">
        <p class="invite-code">
          <span class="visually-hidden">{t("Code:")} </span>
          {code}
        </p>
        <Copyable label={t("Link to play")} text={new URL(paths.lobby(code), location.href).href} />
        <Copyable label={t("Link to watch")} text={new URL(paths.watch(code), location.href).href} />
      </Panel>
    </div>
  );
}
