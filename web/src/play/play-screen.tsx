import type { Session, SessionAction, SessionEvent } from "fairdeal-client";
import type { JSX } from "preact";
import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import { formatNumber } from "../design/format.ts";
import { Icon } from "../design/icon.tsx";
import { useTitle } from "../design/title.ts";
import { GameTable } from "../games/game-table.tsx";
import { useUntilNextAction } from "../games/stage/feedback.ts";
import type { GameEntry } from "../games/table.ts";
import { paths } from "../shell/paths.ts";
import { Clock } from "./clock.tsx";
import { Controls } from "./controls.tsx";
import { useHint } from "./hint.ts";
import { Interruption } from "./interruption.tsx";
import { ResultPanel } from "./result-panel.tsx";
import { Rivals } from "./rivals.tsx";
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
    if (session.behind) setRefusal("The table is waiting for the server. Try again in a moment.");
    else void session.act(action);
  };
  // A game whose rules the server no longer has comes with its result and no view.
  const hasTable = Object.keys(view).some((field) => field !== "canUndo");

  return (
    <div class="play" style={{ background: game.backdrop }}>
      <header class="play-heading">
        <a class="button quiet round" href={paths.home} aria-label="All games">
          <Icon name="back" />
        </a>
        <div>
          <h1>{game.title}</h1>
          <p>{termsOf(info)}</p>
        </div>
      </header>
      <dl class="play-figures number">
        <Clock session={session} />
        <div>
          <dt>Score</dt>
          <dd>{formatNumber(session.score)}</dd>
        </div>
      </dl>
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
      <Controls session={session} game={game} playing={playing} askForHint={hint.ask} />
    </div>
  );
}
