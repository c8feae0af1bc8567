import type { Random } from "../../../random.ts";
import { afterMove, coversOtherColor, isPure, isSorted, legalMoves, rackKey } from "../tubes.ts";
import type { Move, Rack, Tube } from "../tubes.ts";

/** The player gives up after this many moves for each ball. A shortest line takes about one. */
const PATIENCE_PER_BALL = 4;

/** What a move is worth at a glance. */
const APPEAL = {
  /** The ball joins a tube that holds only its colour. */
  gathers: 30,
  /** Any landing that keeps the empty tubes free. */
  stacks: 14,
  /** The ball comes off another colour. */
  uncovers: 6,
  /** For each other tube whose top ball could follow it. */
  follower: 4,
  /** The top run has no room to follow as a whole, or the larger of two pure tubes is being emptied. */
  wasteful: -40,
};
/** Random appeal, so that close choices go either way. */
const WHIM = 10;

function topRun(tube: Tube): number {
  return tube.length - 1 - tube.findLastIndex((ball) => ball !== tube.at(-1));
}

function appeal({ tubes, capacity }: Rack, { from, to }: Move): number {
  const source = tubes[from]!;
  const target = tubes[to]!;
  const run = topRun(source);
  const uncovers = coversOtherColor(source) ? APPEAL.uncovers : 0;
  if (target.length === 0) {
    const followers = tubes.filter((tube) => tube.at(-1) === source.at(-1)).length + run - 2;
    return uncovers + followers * APPEAL.follower;
  }
  if (target.length + run > capacity) return APPEAL.wasteful;
  if (!isPure(target)) return uncovers + (isPure(source) ? 0 : APPEAL.stacks);
  return isPure(source) && run > target.length ? APPEAL.wasteful : APPEAL.gathers;
}

/**
 * A simulated player who does not look ahead or undo. It makes the most appealing move that leads
 * to a position it has not been in, and stops when there is none.
 */
export function playAtAGlance(start: Rack, random: Random): { won: boolean; line: Move[] } {
  const line: Move[] = [];
  const seen = new Set([rackKey(start.tubes)]);
  const patience = start.tubes.flat().length * PATIENCE_PER_BALL;
  const isNew = (tubes: readonly Tube[]): boolean => seen.size < seen.add(rackKey(tubes)).size;
  let rack = start;
  while (line.length < patience && !isSorted(rack)) {
    const choice = legalMoves(rack)
      .map((move) => ({ move, appeal: appeal(rack, move) + random.int(WHIM) }))
      .sort((first, second) => second.appeal - first.appeal)
      .find(({ move }) => isNew(afterMove(rack.tubes, move.from, move.to)));
    if (choice === undefined) break;
    rack = { ...rack, tubes: afterMove(rack.tubes, choice.move.from, choice.move.to) };
    line.push(choice.move);
  }
  return { won: isSorted(rack), line };
}
