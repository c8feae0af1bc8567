import type { Dice } from "../../../search/dice.ts";
import type { Move, Rack } from "../tubes.ts";
import { EMPTY, TubeTable } from "./tube-table.ts";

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

/**
 * A simulated player who does not look ahead or undo. It makes the most appealing move that leads
 * to a position it has not been in, and stops when there is none.
 */
export class Player {
  readonly #rack: Rack;
  readonly #dice: Dice;
  readonly #table: TubeTable;
  /** A random word for each tube id. Their sum stands for a position, whatever the order of its tubes. */
  readonly #marks: readonly number[];

  constructor(rack: Rack, dice: Dice) {
    this.#rack = rack;
    this.#dice = dice;
    this.#table = new TubeTable(rack);
    this.#marks = this.#table.top.map(() => dice.tosses());
  }

  play(): { won: boolean; line: Move[] } {
    const table = this.#table;
    const { capacity } = this.#rack;
    const tubes = [...table.start];
    const patience = tubes.reduce((balls, id) => balls + table.height[id]!, 0) * PATIENCE_PER_BALL;
    const isSorted = (): boolean => tubes.every((id) => id === EMPTY || table.run[id] === capacity);
    const line: Move[] = [];
    const seen = [0];
    while (line.length < patience && !isSorted()) {
      const move = this.#choose(tubes, seen);
      if (move === null) break;
      const source = tubes[move.from]!;
      const target = tubes[move.to]!;
      seen.push(this.#markAfter(seen.at(-1)!, source, target));
      tubes[move.from] = table.shrunk[source]!;
      tubes[move.to] = table.landed(source, target);
      line.push(move);
    }
    return { won: isSorted(), line };
  }

  #markAfter(mark: number, source: number, target: number): number {
    const table = this.#table;
    const marks = this.#marks;
    const added = marks[table.shrunk[source]!]! + marks[table.landed(source, target)]!;
    return (mark + added - marks[source]! - marks[target]!) | 0;
  }

  #choose(tubes: readonly number[], seen: readonly number[]): Move | null {
    const { top, run, height } = this.#table;
    const { capacity, skipPureTubeToEmpty } = this.#rack;
    let best: Move | null = null;
    let bestAppeal = APPEAL.wasteful - 1;
    for (let from = 0; from < tubes.length; from++) {
      const source = tubes[from]!;
      if (source === EMPTY) continue;
      const mayStartTube = !skipPureTubeToEmpty || run[source] !== height[source];
      for (let to = 0; to < tubes.length; to++) {
        const target = tubes[to]!;
        const fits =
          target === EMPTY ? mayStartTube : top[target] === top[source] && height[target]! < capacity;
        if (!fits || to === from) continue;
        const appeal = this.#appeal(tubes, source, target) + this.#dice.roll(WHIM);
        if (appeal <= bestAppeal || seen.includes(this.#markAfter(seen.at(-1)!, source, target))) continue;
        best = { type: "move", from, to };
        bestAppeal = appeal;
      }
    }
    return best;
  }

  #appeal(tubes: readonly number[], source: number, target: number): number {
    const { top, height, run: runs } = this.#table;
    const run = runs[source]!;
    const isPure = run === height[source];
    const uncovers = run === 1 && !isPure ? APPEAL.uncovers : 0;
    if (target === EMPTY) {
      let followers = run - 2;
      for (const id of tubes) if (top[id] === top[source]) followers++;
      return uncovers + followers * APPEAL.follower;
    }
    if (height[target]! + run > this.#rack.capacity) return APPEAL.wasteful;
    if (runs[target] !== height[target]) return uncovers + (isPure ? 0 : APPEAL.stacks);
    return isPure && run > height[target]! ? APPEAL.wasteful : APPEAL.gathers;
  }
}
