import type { Chance } from "./chance.ts";

export interface Network {
  /** One way. */
  readonly delayMs: number;
  readonly jitter: number;
  /** The mean time between stalls, in which nothing gets through. */
  readonly stallEveryMs: number;
  readonly stallMs: number;
}

export const WIRED: Network = { delayMs: 15, jitter: 0.15, stallEveryMs: 3_600_000, stallMs: 300 };
export const MOBILE: Network = { delayMs: 60, jitter: 0.5, stallEveryMs: 60_000, stallMs: 800 };
/** A train, or the edge of a wireless network: lost packets, and connections that drop and resume. */
export const BAD: Network = { delayMs: 200, jitter: 0.8, stallEveryMs: 12_000, stallMs: 4000 };

const STALL_SPREAD = 0.9;

/** One game's connection. Like TCP, it delivers in order, and all that a stall held up at once. */
export class Connection {
  readonly #network: Network;
  readonly #chance: Chance;
  #stall = { from: 0, to: 0 };
  #delivered = 0;

  constructor(network: Network, chance: Chance) {
    this.#network = network;
    this.#chance = chance;
  }

  delay(): number {
    return this.#chance.around(this.#network.delayMs, this.#network.jitter);
  }

  arrival(sentAt: number): number {
    const { stallEveryMs, stallMs } = this.#network;
    while (this.#stall.to < sentAt) {
      const from = this.#stall.to - stallEveryMs * Math.log(this.#chance.between(0, 1));
      this.#stall = { from, to: from + this.#chance.around(stallMs, STALL_SPREAD) };
    }
    const leftAt = sentAt >= this.#stall.from ? this.#stall.to : sentAt;
    this.#delivered = Math.max(this.#delivered, leftAt + this.delay());
    return Math.round(this.#delivered);
  }
}
