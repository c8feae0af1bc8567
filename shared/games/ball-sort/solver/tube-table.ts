import type { Rack } from "../tubes.ts";

/** The id of an empty tube. */
export const EMPTY = 0;

/**
 * Numbers every content that a tube can come to have. There are few: a ball lands only on its own
 * colour, so a content is the lower part of a starting tube with more of its top colour added.
 * A position is then a short list of ids, and a move is two look-ups.
 */
export class TubeTable {
  /** The ids of the starting tubes, in their order. */
  readonly start: readonly number[];
  /** By colour: how many tubes it fills. A fraction means that the game cannot be won. */
  readonly homes: number[] = [];
  /** By colour: the id of a tube with one ball. */
  readonly single: readonly number[];

  // By id.
  readonly top = [-1];
  readonly bottom = [-1];
  readonly height = [0];
  /** How many balls of the top colour lie together at the top. */
  readonly run = [0];
  /** The id after the top ball leaves. */
  readonly shrunk = [EMPTY];
  /** The id after one more of the top colour arrives, for a tube with room. */
  readonly grown = [EMPTY];
  /**
   * The moves saved, against one for each ball, if the bottom colour ends in this tube. Balls in the
   * bottom run save one each. Those of that colour higher up cost one more, as they must leave and return.
   */
  readonly saving = [0];

  /** The id after a ball arrives, keyed by the id before and the ball. */
  readonly #ids = new Map<number, number>();

  constructor({ tubes, capacity }: Rack) {
    const balls = tubes.flat();
    const colors = [...new Set(balls)];
    for (const name of colors) this.homes.push(balls.filter((ball) => ball === name).length / capacity);
    this.start = tubes.map((tube) => tube.reduce((id, ball) => this.#add(id, colors.indexOf(ball)), EMPTY));
    this.single = colors.map((_, color) => this.#add(EMPTY, color));
    for (let id = 1; id < this.top.length; id++) {
      if (this.height[id]! < capacity) this.grown[id] = this.#add(id, this.top[id]!);
    }
  }

  /** The id of `target` once the top ball of `source` has landed on it. */
  landed(source: number, target: number): number {
    return target === EMPTY ? this.single[this.top[source]!]! : this.grown[target]!;
  }

  #add(below: number, color: number): number {
    const key = below * this.homes.length + color;
    const known = this.#ids.get(key);
    if (known !== undefined) return known;
    const id = this.top.length;
    const bottom = below === EMPTY ? color : this.bottom[below]!;
    const height = this.height[below]! + 1;
    const run = color === this.top[below] ? this.run[below]! + 1 : 1;
    const pure = run === height;
    // With several homes, a buried ball can go straight to another one.
    const mustReturn = !pure && color === bottom && this.homes[color] === 1;
    this.#ids.set(key, id);
    this.top.push(color);
    this.bottom.push(bottom);
    this.height.push(height);
    this.run.push(run);
    this.shrunk.push(below);
    this.grown.push(EMPTY);
    this.saving.push(this.saving[below]! + Number(pure) - Number(mustReturn));
    return id;
  }
}
