import type { Match, MatchInfo } from "fairdeal-client";
import type { JSX } from "preact";
import { useLive } from "../design/live.ts";
import { rich, t } from "../language/text.ts";
import { Form } from "../parts/form.tsx";
import { Timer, useNow } from "../parts/time.tsx";
import { getClient } from "../shell/client.ts";
import { paths } from "../shell/paths.ts";
import { navigate } from "../shell/router.ts";
import { useStandings } from "./standings.ts";
import "./match.css";

interface RematchProps {
  match: Match;
  /** Goes to the lobby that the match's code now leads to. */
  enter: () => void;
}

/** The way from a private match to the next, for a player whose own game is over. */
export function Rematch({ match, enter }: Pick<RematchProps, "match"> & Partial<RematchProps>): JSX.Element {
  useStandings(match);
  const { rematchId, code } = match.info;
  enter ??= () => navigate(paths.lobby(code!), { replace: true });
  return (
    <div class="rematch">
      {rematchId ? <Invitation match={match} enter={enter} /> : <Offer match={match} enter={enter} />}
    </div>
  );
}

function Offer({ match, enter }: RematchProps): JSX.Element {
  const now = useNow(match);
  const { rematchFrom, phase, game, preset } = match.info;
  if (phase === "finished" && rematchFrom === null) {
    return (
      <a class="button primary" href={paths.game(game, { preset })}>
        {t("Start another match")}
      </a>
    );
  }
  async function open(): Promise<void> {
    (await match.rematch()).close();
    enter();
  }
  const wait = phase === "finished" ? 0 : (rematchFrom ?? Infinity) - now;
  if (wait <= 0) return <Form action={t("Rematch")} onSubmit={open} />;
  return (
    <>
      <button class="button primary" disabled>
        {t("Rematch")}
      </button>
      {rematchFrom !== null && (
        <p class="muted">
          {rich("In {time} you can go on without whoever is away.", { time: <Timer ms={wait} /> })}
        </p>
      )}
    </>
  );
}

function Invitation({ match, enter }: RematchProps): JSX.Element {
  const now = useNow(match);
  const { rematchId, code } = match.info;
  const load = useLive(
    async (signal) => (await getClient()).matches.get(rematchId!, { code: code!, signal }),
    [rematchId],
    { until: ({ endedAt }) => endedAt !== null },
  );
  const next: Partial<MatchInfo> = load.state === "ready" ? load.value : {};
  if (next.phase === "cancelled") return <p class="muted">{t("The rematch was called off.")}</p>;
  if (next.startsAt && next.phase !== "countdown") {
    return (
      <>
        <p class="muted">{t("The rematch has started.")}</p>
        <a class="button" href={paths.watch(code!)}>
          {t("Watch")}
        </a>
      </>
    );
  }
  const wait =
    (next.players?.find(({ playerId }) => playerId === match.me!.playerId)?.awaitedUntil ?? 0) - now;
  return (
    <>
      <button class="button primary" onClick={enter}>
        {t("Join the rematch")}
      </button>
      {wait > 0 && (
        <Form action={t("Not this time")} variant="plain" onSubmit={() => match.leave().then(load.reload)}>
          <p class="muted" role="status">
            {rich("The others will wait {time} for you.", { time: <Timer ms={wait} /> })}
          </p>
        </Form>
      )}
    </>
  );
}
