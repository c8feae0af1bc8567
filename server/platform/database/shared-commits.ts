import { Share } from "../pacing/fair-share.ts";
import { inBatches, pace } from "../pacing/pace.ts";
import { isOutage } from "./outage.ts";

/** Postgres's code. It may pass on a second try, as an outage does, but only one item has run into it. */
const DEADLOCK = "40P01";

interface Waiting<Item, Value> extends PromiseWithResolvers<Value> {
  readonly item: Item;
}

/** Commits one batch of items at a time. Those that arrive meanwhile share the next. */
export class SharedCommits<Item, Value> {
  readonly #commit: (items: Item[]) => Promise<Value[]>;
  readonly #weightOf: (item: Item) => number;
  readonly #waiting: Waiting<Item, Value>[] = [];
  readonly #share: Share;
  #draining = false;

  /** `commit` stores all of its items or none, and gives a value for each. The weights of a full batch add up to 1. */
  constructor(
    commit: (items: Item[]) => Promise<Value[]>,
    weightOf: (item: Item) => number,
    share = new Share(),
  ) {
    this.#commit = commit;
    this.#weightOf = weightOf;
    this.#share = share;
  }

  add(item: Item): Promise<Value> {
    const waiting = { item, ...Promise.withResolvers<Value>() };
    this.#waiting.push(waiting);
    if (!this.#draining) void this.#drain();
    return waiting.promise;
  }

  async #drain(): Promise<void> {
    this.#draining = true;
    while (this.#waiting.length > 0) {
      // SQLite never waits, so only this lets items gather and other work run.
      await pace(this.#share);
      const [batch] = inBatches(this.#waiting, 1, ({ item }) => this.#weightOf(item));
      await this.#attempt(this.#waiting.splice(0, batch!.length)).catch((outage: unknown) => {
        // All are told at once, rather than after a timeout for every batch ahead of them.
        for (const { reject } of [...batch!, ...this.#waiting.splice(0)]) reject(outage);
      });
    }
    this.#draining = false;
  }

  /** A fault fails only the item that has it. An outage is thrown. */
  async #attempt(batch: readonly Waiting<Item, Value>[]): Promise<void> {
    try {
      const values = await this.#commit(batch.map(({ item }) => item));
      for (const [index, { resolve }] of batch.entries()) resolve(values[index]!);
    } catch (error) {
      if (isOutage(error) && (error as { code?: string }).code !== DEADLOCK) throw error;
      if (batch.length === 1) return batch[0]!.reject(error);
      for (const waiting of batch) await pace(this.#share).then(() => this.#attempt([waiting]));
    }
  }
}
