import type { Match } from "fairdeal-client";
import type { JSX } from "preact";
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
        title="Players"
        icon="person"
        aside={
          <span class="muted">
            {players.length} of {capacity}
          </span>
        }
      >
        <p class="muted">
          {awaited.length < 2
            ? "Waiting for a second player."
            : "The countdown begins when everyone is ready."}
          {awaited.length > 2 && longestWait > 0 && (
            <>
              {" "}
              In <Timer ms={longestWait} /> it can begin without whoever is away.
            </>
          )}
        </p>
        {me ? (
          <div class="lobby-actions">
            <Form
              action={me.ready ? "I am not ready" : "I am ready"}
              variant={me.ready ? "plain" : "primary"}
              onSubmit={() => match.ready(!me.ready)}
            />
            <Form action="Leave" variant="plain" onSubmit={leave} />
          </div>
        ) : (
          awaited.length < capacity && (
            <a class="button primary" href={paths.lobby(code)}>
              Join as a player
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
                {!connected ? "Away" : ready ? "Ready" : "Not ready"}
              </span>
            </li>
          ))}
        </ul>
      </Panel>
      <Panel title="Invite" icon="link">
        <p class="invite-code">
          <span class="visually-hidden">Code: </span>
          {code}
        </p>
        <Copyable label="Link to play" text={new URL(paths.lobby(code), location.href).href} />
        <Copyable label="Link to watch" text={new URL(paths.watch(code), location.href).href} />
      </Panel>
    </div>
  );
}
