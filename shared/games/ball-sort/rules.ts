import { refuse } from "../../contract/rules.ts";
import type { Booster, GameTypes, Position, Rules, ViewFields } from "../../contract/rules.ts";
import { faceDown, faceUp, mayBeComplete } from "./hidden.ts";
import { isStuck } from "./stuck.ts";
import { afterMove, isPure, isSorted, legalMoves, MAX_TUBES, moveFault, hasMove } from "./tubes.ts";
import type { Move, OpenTube, Rack } from "./tubes.ts";

export interface BallSortView extends Rack {
  readonly moves: number;
  /** Legal moves remain, but they only pass balls back and forth. */
  readonly stuck: boolean;
}

export type BallSortAction = Move;

export type BallSortEvent =
  | { readonly type: "moved"; readonly from: number; readonly to: number; readonly color: string }
  | { readonly type: "revealed"; readonly tube: number; readonly color: string | null }
  | { readonly type: "completed"; readonly tube: number; readonly color: string };

export interface BallSortConfig {
  readonly colorCount: number;
  readonly capacity: number;
  readonly emptyTubes: number;
  readonly skipPureTubeToEmpty: boolean;
  /** A ball is null in the view until it has been on top. */
  readonly hidden?: boolean | undefined;
}

export type BallSortLevel = Rack<OpenTube> & Pick<BallSortConfig, "hidden">;

export interface BallSort extends GameTypes {
  readonly view: BallSortView;
  /** The tubes as they were dealt. Null where no ball is hidden. */
  readonly secret: readonly OpenTube[];
  readonly action: BallSortAction;
  readonly event: BallSortEvent;
  readonly config: BallSortConfig;
  readonly level: BallSortLevel;
}

export function positionOf(level: BallSortLevel, moves = 0): Position<BallSort> {
  const { capacity, skipPureTubeToEmpty, hidden } = level;
  const tubes = hidden ? level.tubes.map((tube) => faceDown(tube, capacity)) : level.tubes;
  const rack = { tubes, capacity, skipPureTubeToEmpty };
  return { ...rack, moves, stuck: isStuck(rack), secret: hidden ? level.tubes : null };
}

const extraTube: Booster<BallSort> = {
  // With `skipPureTubeToEmpty`, no ball may leave a tube of one colour for the new one.
  helps: ({ tubes, skipPureTubeToEmpty }) =>
    tubes.length < MAX_TUBES && !(skipPureTubeToEmpty && tubes.every(isPure)),
  rescues: "deadlock",
  apply(position) {
    const rack = { ...position, tubes: [...position.tubes, []] };
    return { ok: true, position: { ...rack, stuck: isStuck(rack) }, events: [], revealed: false };
  },
};

export const ballSortRules: Rules<BallSort> = {
  name: "ball-sort",
  fields: {
    tubes: "whole",
    capacity: "whole",
    skipPureTubeToEmpty: "whole",
    moves: "whole",
    stuck: "whole",
  } satisfies ViewFields<BallSortView>,

  reduce(position, { from, to }) {
    const fault = moveFault(position, from, to);
    if (fault !== null) return refuse(fault);
    const { capacity, skipPureTubeToEmpty, secret } = position;
    const tubes = afterMove(position.tubes, from, to);
    const color = tubes[to]!.at(-1)!;
    const events: BallSortEvent[] = [{ type: "moved", from, to, color }];
    const source = tubes[from]!;
    const uncovers = source.at(-1) === null;
    if (uncovers) {
      const uncovered = secret?.[from]![source.length - 1] ?? null;
      tubes[from] = [...source.slice(0, -1), uncovered];
      events.push({ type: "revealed", tube: from, color: uncovered });
    }
    // Whether or not such a tube turns face up, the player learns something of its hidden balls.
    const tells = mayBeComplete(tubes[to]!, capacity);
    const target = tells && secret !== null ? faceUp(tubes[to]!, secret[to]) : tubes[to]!;
    if (target.length === capacity && isPure(target)) {
      tubes[to] = target;
      events.push({ type: "completed", tube: to, color });
    }
    const rack = { tubes, capacity, skipPureTubeToEmpty };
    // No move leads out of a dead end, so it is not searched again. And a client could not foresee what an
    // uncovered ball allows, so then `stuck` waits for the next move.
    const stuck = position.stuck && !tells ? hasMove(rack) : !uncovers && isStuck(rack);
    const next = { tubes, capacity, skipPureTubeToEmpty, moves: position.moves + 1, stuck, secret };
    return { ok: true, position: next, events, revealed: uncovers || tells };
  },

  legalActions: legalMoves,
  boosters: { extraTube },

  outcome(view) {
    if (isSorted(view)) return { outcome: "won", reason: "sorted" };
    // A ball that a prediction cannot name yet may have a move.
    const goesOn = hasMove(view) || view.tubes.some((tube) => tube.at(-1) === null);
    return goesOn ? null : { outcome: "lost", reason: "deadlock" };
  },
};
