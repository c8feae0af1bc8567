import { Dice } from "../../../search/dice.ts";
import type { Move, OpenTube, Rack } from "../tubes.ts";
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
const { imul, min } = Math;

/**
 * A simulated player who does not look ahead or undo, and goes only by the balls in sight. It makes the most
 * appealing move that leads to a position it has not been in, and stops when there is none.
 */
export class Player {
  readonly #capacity: number;
  readonly #dice: Dice;
  readonly #table: TubeTable;
  /** A random word for each tube id. Their sum stands for a position, whatever the order of its tubes. */
  readonly #marks: readonly number[];
  readonly #hiddenAtStart: readonly number[];
  /** By place: the tube's id, and how many balls at its bottom are hidden. */
  #tubes: number[] = [];
  #hidden: number[] = [];

  constructor(rack: Rack<OpenTube>, hiddenCounts: readonly number[], dice: Dice) {
    this.#capacity = rack.capacity;
    this.#dice = dice;
    this.#table = new TubeTable(rack);
    this.#hiddenAtStart = hiddenCounts;
    // Dice of their own, since the number of ids depends on the hidden balls.
    const marker = new Dice(1);
    this.#marks = this.#table.top.map(() => marker.tosses());
  }

  play(): { won: boolean; line: Move[] } {
    const table = this.#table;
    const tubes = (this.#tubes = [...table.start]);
    const hidden = (this.#hidden = [...this.#hiddenAtStart]);
    const patience = tubes.reduce((balls, id) => balls + table.height[id]!, 0) * PATIENCE_PER_BALL;
    const isSorted = (): boolean => tubes.every((id) => id === EMPTY || table.run[id] === this.#capacity);
    const line: Move[] = [];
    let seen = [0];
    while (line.length < patience && !isSorted()) {
      const move = this.#choose(seen);
      if (move === null) break;
      const { from, to } = move;
      seen.push(this.#markAfter(seen.at(-1)!, from, to));
      tubes[to] = table.landed(tubes[from]!, tubes[to]!);
      tubes[from] = table.shrunk[tubes[from]!]!;
      const uncovers = hidden[from]! > 0 && hidden[from] === table.height[tubes[from]];
      const turnsUp = hidden[to]! > 0 && table.run[tubes[to]] === this.#capacity;
      if (uncovers) hidden[from]!--;
      if (turnsUp) hidden[to] = 0;
      if (uncovers || turnsUp) seen = [0];
      line.push(move);
    }
    return { won: isSorted(), line };
  }

  /** A tube with hidden balls is marked by its place too, since the player cannot know that it is like another. */
  #mark(place: number, id: number): number {
    return this.#hidden[place] === 0 ? this.#marks[id]! : imul(this.#marks[id]!, 2 * place + 3);
  }

  #markAfter(mark: number, from: number, to: number): number {
    const table = this.#table;
    const source = this.#tubes[from]!;
    const target = this.#tubes[to]!;
    const added = this.#mark(from, table.shrunk[source]!) + this.#mark(to, table.landed(source, target));
    return (mark + added - this.#mark(from, source) - this.#mark(to, target)) | 0;
  }

  /** The balls of the top colour that are seen to lie together. */
  #run(place: number): number {
    const id = this.#tubes[place]!;
    return min(this.#table.run[id]!, this.#table.height[id]! - this.#hidden[place]!);
  }

  #choose(seen: readonly number[]): Move | null {
    const { top, height } = this.#table;
    const tubes = this.#tubes;
    let best: Move | null = null;
    let bestAppeal = APPEAL.wasteful - 1;
    for (let from = 0; from < tubes.length; from++) {
      const source = tubes[from]!;
      if (source === EMPTY) continue;
      const mayStartTube = this.#run(from) !== height[source];
      for (let to = 0; to < tubes.length; to++) {
        const target = tubes[to]!;
        const fits =
          target === EMPTY ? mayStartTube : top[target] === top[source] && height[target]! < this.#capacity;
        if (!fits || to === from) continue;
        const appeal = this.#appeal(from, to) + this.#dice.roll(WHIM);
        if (appeal <= bestAppeal || seen.includes(this.#markAfter(seen.at(-1)!, from, to))) continue;
        best = { type: "move", from, to };
        bestAppeal = appeal;
      }
    }
    return best;
  }

  #appeal(from: number, to: number): number {
    const { top, height } = this.#table;
    const source = this.#tubes[from]!;
    const target = this.#tubes[to]!;
    const run = this.#run(from);
    const isPure = run === height[source];
    const uncovers = run === 1 && !isPure ? APPEAL.uncovers : 0;
    if (target === EMPTY) {
      let followers = run - 2;
      for (const id of this.#tubes) if (top[id] === top[source]) followers++;
      return uncovers + followers * APPEAL.follower;
    }
    if (height[target]! + run > this.#capacity) return APPEAL.wasteful;
    if (this.#run(to) !== height[target]) return uncovers + (isPure ? 0 : APPEAL.stacks);
    return isPure && run > height[target]! ? APPEAL.wasteful : APPEAL.gathers;
  }
}
