import { FairdealError } from "fairdeal-client";
import type { Match } from "fairdeal-client";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { formatNumber } from "../../design/format.ts";
import { Loaded, useLoad } from "../../design/load.tsx";
import { Notice } from "../../design/notice.tsx";
import { errorText } from "../../language/errors.ts";
import { plural, t } from "../../language/text.ts";
import { Name } from "../../parts/name.tsx";
import { Heading, Panel } from "../../parts/panel.tsx";
import { MatchWait } from "../../play/match-wait.tsx";
import { Countdown } from "../../play/queue.tsx";
import { Rematch } from "../../play/rematch.tsx";
import { progressText, useStandings } from "../../play/standings.ts";
import { noticeSignOut, titleOf, useConnection } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import "./matches.css";
import { navigate } from "../../shell/router.ts";
import { Gathering } from "./gathering.tsx";
import { Results } from "./match-row.tsx";

/** A private match by its invite code, from the lobby to the rematch. */
export function LobbyPage({ code, watching }: { code: string; watching: boolean }): JSX.Element {
  const { matches } = useConnection().client;
  const load = useLoad(
    async (signal) => {
      const match = await matches[watching ? "spectate" : "join"](code, { signal }).catch(noticeSignOut);
      if (signal.aborted) match.close();
      signal.addEventListener("abort", () => match.close());
      return match;
    },
    [watching],
  );
  const refusal = load.state === "failed" && load.error instanceof FairdealError ? load.error : null;
  if (refusal?.code === "match.code_unknown") {
    return (
      <Notice
        kind="error"
        title={t("This invitation is not open")}
        text={t("Check the code, or ask for a new link.")}
      >
        <a class="button primary" href={paths.matches}>
          {t("Enter a code")}
        </a>
      </Notice>
    );
  }
  if (refusal?.sessionId) {
    return (
      <Notice kind="error" title={t("You already have a game")} text={errorText(refusal)}>
        <a class="button primary" href={paths.play(refusal.sessionId)}>
          {t("Go to that game")}
        </a>
      </Notice>
    );
  }
  if (refusal?.code === "match.full" || refusal?.code === "match.started") {
    return (
      <Notice
        kind="error"
        title={t("You cannot join")}
        text={t("{message} You can still follow it.", { message: errorText(refusal) })}
      >
        <a class="button primary" href={paths.watch(code)}>
          {t("Watch")}
        </a>
      </Notice>
    );
  }
  return (
    <Loaded load={load} waiting={t("Opening the match")}>
      {(match) => <Room match={match} code={match.info.code ?? code} reopen={load.reload} />}
    </Loaded>
  );
}

interface RoomProps {
  match: Match;
  code: string;
  /** Looks the code up again, which leads to any rematch. */
  reopen: () => void;
}

function Room({ match, code, reopen }: RoomProps): JSX.Element {
  const { games } = useConnection();
  useStandings(match);
  const [connection, setConnection] = useState(match.connection);
  useLayoutEffect(() => match.on("connection", setConnection), [match]);
  const { info, me } = match;
  const openSession = me?.result === null ? me.sessionId : null;
  useLayoutEffect(() => {
    if (openSession) navigate(paths.play(openSession), { replace: true });
  }, [openSession]);
  useLayoutEffect(() => {
    if (info.rematchId && !me) reopen();
  }, [info.rematchId]);

  return (
    <div class="page narrow">
      <Heading title={t("Private match")} lead={titleOf(games, info)}>
        <span class="row" role="status">
          {!me && <span class="badge">{t("Watching")}</span>}
          {connection === "reconnecting" && <span class="badge bad">{t("Reconnecting")}</span>}
        </span>
      </Heading>
      {info.phase === "lobby" && <Gathering match={match} code={code} />}
      {info.phase === "countdown" && me && <Countdown match={match} />}
      {(info.phase === "playing" || (info.phase === "countdown" && !me)) && (
        <Race match={match} reopen={reopen} />
      )}
      {info.phase === "finished" && (
        <Panel title={t("Results")} icon="trophy">
          <Results match={info} />
          {me ? (
            <Rematch match={match} enter={reopen} />
          ) : (
            <p class="muted">{t("If there is a rematch, it will appear here.")}</p>
          )}
        </Panel>
      )}
      {info.phase === "cancelled" && (
        <Notice
          kind="empty"
          title={t("This match was called off")}
          text={t("Everyone left, or the lobby stood open too long.")}
        >
          <a class="button primary" href={paths.game(info.game, { preset: info.preset })}>
            {t("Start another")}
          </a>
        </Notice>
      )}
    </div>
  );
}

function Race({ match, reopen }: { match: Match; reopen: () => void }): JSX.Element {
  return (
    <Panel title={match.info.phase === "countdown" ? t("About to start") : t("Live standings")} icon="duel">
      <ol class="rows race number">
        {match.standings.map((player) => (
          <li key={player.playerId}>
            <div class="summary">
              <Name playerId={player.playerId} name={player.name} you={player.you} />
            </div>
            <strong>{formatNumber(player.score)}</strong>
            <span class="rival-track" style={{ "--progress": player.progress }} />
            <small class="muted">
              {progressText(player)} · {plural(player.moves, "{count} move", "{count} moves")}
            </small>
          </li>
        ))}
      </ol>
      <MatchWait match={match.info} clock={match} />
      <p class="muted">{t("The tables stay hidden until everyone has finished. Then each has a replay.")}</p>
      {match.me?.result && <Rematch match={match} enter={reopen} />}
    </Panel>
  );
}
