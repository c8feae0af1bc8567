import type { FairdealError, Match, Session, SessionAction, SessionEvent } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { JSX } from "preact";
import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import { formatNumber } from "../design/format.ts";
import { Icon } from "../design/icon.tsx";
import { ErrorNotice, Notice } from "../design/notice.tsx";
import { useTitle } from "../design/title.ts";
import { GameTable } from "../games/game-table.tsx";
import { useUntilNextAction } from "../games/stage/feedback.ts";
import type { GameEntry } from "../games/table.ts";
import { t } from "../language/text.ts";
import { paths } from "../shell/paths.ts";
import { Boosters, boostersIn } from "./boosters.tsx";
import { Clock } from "./clock.tsx";
import { Controls } from "./controls.tsx";
import { useHint } from "./hint.ts";
import { ResultPanel } from "./result-panel.tsx";
import { progressText, useStandings } from "./standings.ts";
import { Status } from "./status.tsx";
import { refusalOf, termsOf } from "./words.ts";

interface PlayScreenProps {
  session: Session;
  game: GameEntry;
  /** Opens the session afresh, taking it from wherever else it is open. */
  reopen: () => void;
}

export function PlayScreen({ session, game, reopen }: PlayScreenProps): JSX.Element {
  const [events, setEvents] = useState<readonly SessionEvent[]>([]);
  const [, redraw] = useReducer((count: number, _cause: unknown) => count + 1, 0);
  useLayoutEffect(() => {
    const stops = [
      session.on("events", setEvents),
      session.on("view", redraw),
      session.on("connection", redraw),
    ];
    return () => stops.forEach((stop) => stop());
  }, [session]);
  useTitle(game.title);
  const hint = useHint(session, game, events);
  const [refusal, setRefusal] = useUntilNextAction<string>(events);
  useLayoutEffect(() => session.on("refused", ({ code }) => setRefusal(refusalOf(code))), [session, events]);
  useLayoutEffect(() => setRefusal(null), [session.connection, hint.text]);
  const { info, view, result, error } = session;
  const playing = result === null && error === null;
  const act = (action: SessionAction): void => {
    if (session.behind) setRefusal(t("The table is waiting for the server. Try again in a moment."));
    else void session.act(action);
  };
  // A game whose rules the server no longer has comes with its result and no view.
  const hasTable = Object.keys(view).some((field) => field !== "canUndo");

  return (
    <div class="play" style={{ background: game.backdrop }}>
      <header class="play-heading">
        <a
          class="button quiet round"
          href={info.pack === null ? paths.home : paths.pack(game.name, info.pack)}
          aria-label={info.pack === null ? t("All games") : t("Level map")}
        >
          <Icon name="back" />
        </a>
        <div>
          <h1>{game.title}</h1>
          <p>{termsOf(info)}</p>
        </div>
      </header>
      {/* Offline, neither counts. */}
      {!info.offline && (
        <dl class="play-figures number">
          <Clock session={session} />
          <div>
            <dt>{t("Score")}</dt>
            <dd>{formatNumber(session.score)}</dd>
          </div>
        </dl>
      )}
      {session.match && <Rivals match={session.match} />}
      <div class="play-table">
        {hasTable && (
          <GameTable
            game={game}
            view={view}
            legal={session.legalActions()}
            act={playing ? act : null}
            events={events}
            hint={playing ? hint.action : null}
            onRefusal={setRefusal}
          />
        )}
        {result && <ResultPanel session={session} game={game} result={result} />}
        {error && <Interruption error={error} reopen={reopen} />}
      </div>
      <div class="play-status" role="status">
        {playing && <Status session={session} game={game} hint={hint.text} refusal={refusal} />}
      </div>
      {boostersIn(info).length > 0 && (
        <Boosters session={session} game={game} playing={playing} events={events} onRefusal={setRefusal} />
      )}
      <Controls session={session} game={game} playing={playing} askForHint={hint.ask} />
    </div>
  );
}

/** Why a game that is not over cannot be played here, and the way back in. */
function Interruption({ error, reopen }: { error: FairdealError; reopen: () => void }): JSX.Element {
  return (
    <div class="play-overlay">
      <div class="card">
        {error.code === "session.taken_over" ? (
          <Notice
            kind="error"
            title={t("This game is open somewhere else")}
            text={t("Another tab or device has taken it over. It can be played in one place at a time.")}
          >
            <button class="button primary" onClick={reopen}>
              {t("Play here")}
            </button>
          </Notice>
        ) : (
          <ErrorNotice error={error} retry={reopen} />
        )}
      </div>
    </div>
  );
}

/** The race, with you first. Nobody changes place, so a glance always finds the same player. */
function Rivals({ match }: { match: Match }): JSX.Element | null {
  const racers = useStandings(match).toSorted(
    (a, b) => Number(b.you) - Number(a.you) || (a.playerId < b.playerId ? -1 : 1),
  );
  // An asynchronous duel keeps its other player secret until both have played.
  if (!MODES[match.info.mode].live) return null;
  return (
    <ul class="rivals" aria-label={t("Progress")}>
      {racers.map((racer) => (
        <li key={racer.playerId} class={racer.you ? "you" : undefined}>
          <bdi>{racer.you ? t("You") : racer.name}</bdi>
          <span class="number">{progressText(racer)}</span>
          <span class="rival-track" style={{ "--progress": racer.progress }} />
        </li>
      ))}
    </ul>
  );
}
