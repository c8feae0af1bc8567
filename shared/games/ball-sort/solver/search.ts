import type { Budget, Solution } from "../../../contract/solver.ts";
import { lowest } from "../../../search/bits.ts";
import { MAX_TUBES } from "../tubes.ts";
import type { Move, Rack } from "../tubes.ts";
import { PositionSet } from "./position-set.ts";
import { EMPTY, TubeTable } from "./tube-table.ts";

export interface SearchLimits extends Budget {
  readonly maxPositions: number;
}

/** A step is a position's number and the places of two of its tubes, packed into 31 bits. */
const PLACE_BITS = Math.ceil(Math.log2(MAX_TUBES));
const PLACE_MASK = 2 ** PLACE_BITS - 1;
const NUMBER_SHIFT = 2 * PLACE_BITS;
const MAX_NUMBERS = 2 ** (31 - NUMBER_SHIFT);

/** A fraction of a millisecond of work between two reads of the clock. */
const POSITIONS_PER_CHECK = 256;
/** An entry of a plain array, with the spare room that it keeps for growing. */
const ENTRY_BYTES = 12;
/** While the set doubles, the old and the new one are both in memory. */
const GROWTH_FACTOR = 3;

/**
 * A* over positions whose tubes are sorted by id, so that their order does not matter. The estimate
 * is one move for each ball, less what the best choice of final tubes saves. It never overestimates
 * and a move changes it by at most one, so with a weight of 1 the first line found is a shortest one.
 * The queue holds steps, and a position is built only when its step comes up.
 *
 * Two kinds of move are never tried, because some shortest line does without them:
 * - Moving only part of a top run. That uncovers nothing, so it can wait until the rest moves too.
 * - A move from a tube of one colour to an empty tube, which only swaps the roles of the two. So a
 *   line is legal, and shortest, whether or not `skipPureTubeToEmpty` is on.
 */
class Search {
  readonly #capacity: number;
  readonly #width: number;
  readonly #table: TubeTable;
  readonly #weight: number;
  readonly #seen: PositionSet;
  /** The position being expanded: `width` tubes, then the one whose top run is half moved, or `EMPTY`. */
  readonly #tubes: Uint16Array;
  /** By colour: a bit for each place whose tube has that colour on top and room. This is what limits `MAX_TUBES`. */
  readonly #open: Int32Array;
  /** By position number: the step that reached it, and how many moves that took. */
  readonly #steps = [0];
  readonly #depths = [0];
  /** Steps by priority: depth plus weighted estimate. */
  readonly #queue: number[][] = [];
  #queued = 0;
  #lowest = 0;

  constructor(rack: Rack, weight: number) {
    this.#capacity = rack.capacity;
    this.#width = rack.tubes.length;
    this.#table = new TubeTable(rack);
    this.#weight = weight;
    this.#open = new Int32Array(this.#table.homes.length);
    this.#tubes = Uint16Array.of(...this.#table.start.toSorted((a, b) => a - b), EMPTY);
    this.#seen = new PositionSet(this.#tubes.length);
  }

  run(limits: SearchLimits): Solution<Move> {
    const { homes } = this.#table;
    if (!homes.every(Number.isInteger)) return { verdict: "unwinnable" };
    const seen = this.#seen;
    const { maxPar = Infinity } = limits;
    let estimate = homes.reduce((sum, count, color) => sum + count * this.#capacity - this.#saving(color), 0);
    seen.add(this.#tubes);
    while (estimate > 0) {
      if (seen.size % POSITIONS_PER_CHECK === 1 && this.#isSpent(limits)) return { verdict: "unknown" };
      this.#expand(estimate);
      if (!this.#advance()) return { verdict: "unwinnable" };
      if (this.#lowest > maxPar) return { verdict: "unknown" };
      estimate = (this.#lowest - this.#depths[seen.size - 1]!) / this.#weight;
    }
    return { verdict: "winnable", actions: this.#line(), shortest: this.#weight === 1 };
  }

  #isSpent(limits: SearchLimits): boolean {
    const { size, bytes } = this.#seen;
    const entries = this.#queued + this.#steps.length + this.#depths.length;
    return (
      size + POSITIONS_PER_CHECK > Math.min(limits.maxPositions, MAX_NUMBERS) ||
      bytes * GROWTH_FACTOR + entries * ENTRY_BYTES > limits.maxBytes ||
      limits.expired()
    );
  }

  /** The moves that a colour saves by ending in the best tubes for it. */
  #saving(color: number): number {
    const { bottom, saving, homes } = this.#table;
    const tubes = this.#tubes;
    if (homes[color] === 1) {
      let best = 0;
      for (let place = 0; place < this.#width; place++) {
        const id = tubes[place]!;
        if (bottom[id] === color && saving[id]! > best) best = saving[id]!;
      }
      return best;
    }
    const savings = tubes
      .subarray(0, this.#width)
      .map((id) => (bottom[id] === color ? saving[id]! : 0))
      .sort();
    return savings.subarray(-homes[color]!).reduce((sum, each) => sum + each, 0);
  }

  /** By how much a move lowers the estimate. */
  #gain(from: number, to: number): number {
    const table = this.#table;
    const tubes = this.#tubes;
    const source = tubes[from]!;
    const target = tubes[to]!;
    const color = table.top[source]!;
    if (target !== EMPTY && table.bottom[source] !== color && table.bottom[target] !== color) return 0;
    const before = this.#saving(color);
    tubes[from] = table.shrunk[source]!;
    tubes[to] = table.landed(source, target);
    const after = this.#saving(color);
    tubes[from] = source;
    tubes[to] = target;
    return after - before;
  }

  /** Queues the moves of the newest position. Of equal sources, which are neighbours, one stands for all. */
  #expand(estimate: number): void {
    const { top, height } = this.#table;
    const tubes = this.#tubes;
    const width = this.#width;
    const open = this.#open.fill(0);
    for (let place = 0; place < width; place++) {
      const id = tubes[place]!;
      if (id !== EMPTY && height[id]! < this.#capacity) open[top[id]!]! |= 1 << place;
    }
    const halfMoved = tubes[width]!;
    if (halfMoved !== EMPTY) return this.#expandTube(tubes.indexOf(halfMoved), estimate);
    for (let from = 0, previous = EMPTY; from < width; previous = tubes[from++]!) {
      if (tubes[from] !== previous) this.#expandTube(from, estimate);
    }
  }

  /** Queues the moves of one tube's top ball, if there is room for its whole run. */
  #expandTube(from: number, estimate: number): void {
    const { top, run, height } = this.#table;
    const tubes = this.#tubes;
    const source = tubes[from]!;
    let targets = this.#open[top[source]!]! & ~(1 << from);
    // An empty tube sorts first.
    if (tubes[0] === EMPTY && run[source] !== height[source]) targets |= 1;
    let room = 0;
    for (let rest = targets; rest !== 0; rest &= rest - 1)
      room += this.#capacity - height[tubes[lowest(rest)]!]!;
    if (room < run[source]!) return;
    const number = this.#seen.size - 1;
    const depth = this.#depths[number]! + 1;
    for (; targets !== 0; targets &= targets - 1) {
      const to = lowest(targets);
      const priority = depth + this.#weight * (estimate - this.#gain(from, to));
      this.#enqueue(priority, (number << NUMBER_SHIFT) | (from << PLACE_BITS) | to);
    }
  }

  #enqueue(priority: number, step: number): void {
    const queue = this.#queue;
    while (queue.length <= priority) queue.push([]);
    queue[priority]!.push(step);
    this.#queued++;
    if (priority < this.#lowest) this.#lowest = priority;
  }

  /** Takes the best steps until one leads to a new position. False when none is left. */
  #advance(): boolean {
    const queue = this.#queue;
    while (this.#queued > 0) {
      while (queue[this.#lowest]!.length === 0) this.#lowest++;
      const step = queue[this.#lowest]!.pop()!;
      this.#queued--;
      this.#take(step);
      if (!this.#seen.add(this.#tubes)) continue;
      this.#steps.push(step);
      this.#depths.push(this.#depths[step >> NUMBER_SHIFT]! + 1);
      return true;
    }
    return false;
  }

  /** Builds the position that a step leads to, inserting each tube in order. */
  #take(step: number): void {
    const tubes = this.#tubes;
    const stored = this.#seen.tubes;
    const offset = (step >> NUMBER_SHIFT) * tubes.length;
    const from = (step >> PLACE_BITS) & PLACE_MASK;
    const to = step & PLACE_MASK;
    const source = stored[offset + from]!;
    tubes[this.#width] = this.#table.run[source]! > 1 ? this.#table.shrunk[source]! : EMPTY;
    for (let place = 0; place < this.#width; place++) {
      let id = stored[offset + place]!;
      if (place === from) id = this.#table.shrunk[id]!;
      else if (place === to) id = this.#table.landed(source, id);
      let at = place;
      for (; at > 0 && tubes[at - 1]! > id; at--) tubes[at] = tubes[at - 1]!;
      tubes[at] = id;
    }
  }

  /** The moves to the newest position, with the tubes back in the player's order. */
  #line(): Move[] {
    const steps: number[] = [];
    for (let number = this.#seen.size - 1; number > 0; number = this.#steps[number]! >> NUMBER_SHIFT) {
      steps.push(this.#steps[number]!);
    }
    const tubes = [...this.#table.start];
    return steps.reverse().map((step) => {
      const offset = (step >> NUMBER_SHIFT) * this.#tubes.length;
      const source = this.#seen.tubes[offset + ((step >> PLACE_BITS) & PLACE_MASK)]!;
      const target = this.#seen.tubes[offset + (step & PLACE_MASK)]!;
      const from = tubes.indexOf(source);
      const to = tubes.findIndex((id, place) => id === target && place !== from);
      tubes[from] = this.#table.shrunk[source]!;
      tubes[to] = this.#table.landed(source, target);
      return { type: "move", from, to };
    });
  }
}

/** A weight above 1 finds some line sooner. Any weight looks at every position before it says `unwinnable`. */
export function search(rack: Rack, weight: number, limits: SearchLimits): Solution<Move> {
  return new Search(rack, weight).run(limits);
}
