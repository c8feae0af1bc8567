import { createHash } from "node:crypto";
import { seededRandom } from "../../shared/contract/random.ts";
import type { Random } from "../../shared/contract/random.ts";

const STEPS = 2 ** 32;

/** The distributions that simulated players are drawn from, repeatable by name. */
export class Chance {
  readonly random: Random;

  constructor(name: string) {
    this.random = seededRandom(createHash("sha256").update(name).digest("hex"));
  }

  between(low: number, high: number): number {
    return low + ((this.random.int(STEPS) + 0.5) / STEPS) * (high - low);
  }

  happens(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  /** Log-normal, as people's response times are: `spread` is the deviation of the logarithm. */
  around(median: number, spread: number): number {
    const normal = Math.sqrt(-2 * Math.log(this.between(0, 1))) * Math.cos(this.between(0, 2 * Math.PI));
    return median * Math.exp(spread * normal);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.random.int(items.length)]!;
  }
}
