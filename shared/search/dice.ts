import type { Random } from "../random.ts";

const SEEDS = 2 ** 32;

/** Marsaglia's xorshift: noise for choosing moves, far cheaper than the stream that deals. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed, 0x9e3779b1) | 1;
  }

  /** A whole number below `bound`, which is at most 2 ** 15. */
  roll(bound: number): number {
    let state = this.state;
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    this.state = state;
    return ((state >>> 16) * bound) >>> 16;
  }
}

export function diceFrom(random: Random): Dice {
  return new Dice(random.int(SEEDS));
}
