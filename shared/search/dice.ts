import type { Random } from "../contract/random.ts";

const SEEDS = 2 ** 32;
/** Read once, since a global is slow to reach from inside a sandbox such as the test runner. */
const { imul } = Math;

/** Marsaglia's xorshift: noise for choosing moves, far cheaper than the stream that deals. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = imul(seed, 0x9e3779b1) | 1;
  }

  /** A whole number below `bound`, which is at most 2 ** 15. */
  roll(bound: number): number {
    return ((this.step() >>> 16) * bound) >>> 16;
  }

  /** 32 tosses of a coin, one in each bit. Mixed, since a bit of the state follows from a few of the last one. */
  tosses(): number {
    const mixed = imul(this.step(), 0x85ebca6b);
    return mixed ^ (mixed >> 16);
  }

  private step(): number {
    let state = this.state;
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (this.state = state);
  }
}

export function diceFrom(random: Random): Dice {
  return new Dice(random.int(SEEDS));
}
