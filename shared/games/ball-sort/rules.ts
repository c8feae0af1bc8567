import { refuse } from "../../contract/rules.ts";
import type { Booster, GameTypes, Position, Rules, ViewFields } from "../../contract/rules.ts";
import { isStuck } from "./stuck.ts";
import { afterMove, isPure, isSorted, legalMoves, MAX_TUBES, moveFault, someMove } from "./tubes.ts";
import type { Move, Rack } from "./tubes.ts";

export interface BallSortView extends Rack {
  readonly moves: number;
  /** Legal moves remain, but they only pass balls back and forth. */
  readonly stuck: boolean;
}

export type BallSortAction = Move;

export type BallSortEvent =
  | { readonly type: "moved"; readonly from: number; readonly to: number; readonly color: string }
  | { readonly type: "completed"; readonly tube: number; readonly color: string };

export interface BallSortConfig {
  readonly colorCount: number;
  readonly capacity: number;
  readonly emptyTubes: number;
  readonly skipPureTubeToEmpty: boolean;
}

export interface BallSort extends GameTypes {
  readonly view: BallSortView;
  readonly secret: null;
  readonly action: BallSortAction;
  readonly event: BallSortEvent;
  readonly config: BallSortConfig;
  readonly level: Rack;
}

export function positionOf(rack: Rack, moves = 0): Position<BallSort> {
  const { tubes, capacity, skipPureTubeToEmpty } = rack;
  return { tubes, capacity, skipPureTubeToEmpty, moves, stuck: isStuck(rack), secret: null };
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
    const { capacity, skipPureTubeToEmpty, moves } = position;
    const tubes = afterMove(position.tubes, from, to);
    const target = tubes[to]!;
    const color = target.at(-1)!;
    const events: BallSortEvent[] = [{ type: "moved", from, to, color }];
    if (target.length === capacity && isPure(target)) {
      events.push({ type: "completed", tube: to, color });
    }
    const next = positionOf({ tubes, capacity, skipPureTubeToEmpty }, moves + 1);
    return { ok: true, position: next, events, revealed: false };
  },

  legalActions: legalMoves,
  boosters: { extraTube },

  outcome(view) {
    if (isSorted(view)) return { outcome: "won", reason: "sorted" };
    return someMove(view, () => true) ? null : { outcome: "lost", reason: "deadlock" };
  },
};
