import { MODES } from "fairdeal-client";
import { replaySteps } from "fairdeal-client/replay";
import type { Replay } from "fairdeal-client/replay";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted, formatDuration, formatNumber } from "../design/format.ts";
import { RARELY } from "../design/live.ts";
import { Loaded } from "../design/load.tsx";
import { findGame } from "../games/registry.ts";
import { ReplayPlayer } from "../pages/replay/player.tsx";
import { StatusBadge } from "./labels.tsx";
import { useRead } from "./operator.ts";
import { paths } from "./paths.ts";
import { ResultActions } from "./player-actions.tsx";
import { TimingChart } from "./timing-chart.tsx";
import { gameOf } from "./words.ts";

/** One game of a player's review: its result, its replay and its timing. */
export function Evidence({ sessionId, playerId }: { sessionId: string; playerId: string }): JSX.Element {
  const load = useRead((operator, signal) => operator.replay(sessionId, { signal }), [], RARELY);
  return (
    <Loaded load={load} waiting="Loading the replay">
      {(replay) => (
        <section class="stack evidence" aria-label="Replay">
          <Summary replay={replay} own={replay.playerId === playerId} />
          <Playback replay={replay} />
        </section>
      )}
    </Loaded>
  );
}

function Summary({ replay, own }: { replay: Replay; own: boolean }): JSX.Element {
  const { sessionId, playerId, mode, par, result } = replay;
  return (
    <div class="row spread">
      <div>
        <div class="row">
          <h2>{gameOf(replay)}</h2>
          <StatusBadge status={result.status} />
        </div>
        <small class="muted">
          {result.outcome === "won" ? "Won" : "Lost"} in {formatDuration(result.elapsedMs)} with{" "}
          {counted(result.moves, "move")}
          {par !== null && ` (par ${par})`}, scoring {formatNumber(result.score)}.{" "}
          {!own && <a href={paths.player(playerId)}>This is another player's game.</a>}
        </small>
      </div>
      <div class="row">
        {MODES[mode].competitive && (
          <ResultActions sessionId={sessionId} mode={mode} status={result.status} />
        )}
      </div>
    </div>
  );
}

function Playback({ replay }: { replay: Replay }): JSX.Element {
  const playback = useMemo(() => replaySteps(replay), [replay.sessionId]);
  const game = findGame(replay.game);
  if (game === undefined || !playback.ok) {
    return (
      <div class="card">
        <p class="muted">
          This console has no table for this game, or for the rules that it was played under.
        </p>
        <TimingChart times={replay.times} />
      </div>
    );
  }
  return (
    <ReplayPlayer game={game} steps={playback.steps}>
      {(step, onSeek) => <TimingChart times={replay.times} step={step} onSeek={onSeek} />}
    </ReplayPlayer>
  );
}
