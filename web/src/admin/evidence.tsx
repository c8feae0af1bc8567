import { MODES } from "fairdeal-client";
import { replaySteps } from "fairdeal-client/replay";
import type { Replay, ReplayStep } from "fairdeal-client/replay";
import type { JSX } from "preact";
import { counted, formatDuration, formatNumber } from "../design/format.ts";
import { RARELY } from "../design/live.ts";
import { Loaded, useLoad } from "../design/load.tsx";
import { loadEntry } from "../games/registry.ts";
import type { GameEntry } from "../games/table.ts";
import { ReplayPlayer } from "../pages/replay/player.tsx";
import { StatusBadge } from "./labels.tsx";
import { useDesk, useRead } from "./operator.ts";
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
  const { operator } = useDesk();
  const load = useLoad(
    async (signal) => {
      // The server has the rules of a studio's own game, and of earlier versions.
      const playback = replaySteps(replay);
      const steps = playback.ok ? playback.steps : await operator.replaySteps(replay.sessionId, { signal });
      return { game: await loadEntry(replay.game), steps };
    },
    [replay.sessionId],
  );
  return (
    <Loaded load={load} waiting="Loading the table">
      {(table) => <Table {...table} replay={replay} />}
    </Loaded>
  );
}

function Table({
  replay,
  game,
  steps,
}: {
  replay: Replay;
  game: GameEntry;
  steps: readonly ReplayStep[];
}): JSX.Element {
  if (steps.length === 0) {
    return (
      <div class="card">
        <p class="muted">The server no longer has the rules that this game was played under.</p>
        <TimingChart times={replay.times} />
      </div>
    );
  }
  return (
    <ReplayPlayer game={game} steps={steps}>
      {(step, onSeek) => <TimingChart times={replay.times} step={step} onSeek={onSeek} />}
    </ReplayPlayer>
  );
}
