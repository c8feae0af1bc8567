import { setImmediate as nextTurn } from "node:timers/promises";
import { inBatches } from "../pacing/pace.ts";
import { isOutage } from "./outage.ts";

/** Postgres's code. It may pass on a second try, as an outage does, but only one item has run into it. */
const DEADLOCK = "40P01";

interface Waiting<Item, Value> extends PromiseWithResolvers<Value> {
  readonly item: Item;
}

/** Commits one portion of items at a time. Those that arrive meanwhile share the next. */
export class SharedCommits<Item, Value> {
  readonly #commit: (items: Item[]) => Promise<Value[]>;
  readonly #shareOf: (item: Item) => number;
  readonly #waiting: Waiting<Item, Value>[] = [];
  #draining = false;

  /** `commit` stores all of its items or none, and gives a value for each. */
  constructor(commit: (items: Item[]) => Promise<Value[]>, shareOf: (item: Item) => number) {
    this.#commit = commit;
    this.#shareOf = shareOf;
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
      await nextTurn();
      const [portion] = inBatches(this.#waiting, 1, ({ item }) => this.#shareOf(item));
      await this.#attempt(this.#waiting.splice(0, portion!.length)).catch((outage: unknown) => {
        // All are told at once, rather than after a timeout for every portion ahead of them.
        for (const { reject } of [...portion!, ...this.#waiting.splice(0)]) reject(outage);
      });
    }
    this.#draining = false;
  }

  /** A fault fails only the item that has it. An outage is thrown. */
  async #attempt(portion: readonly Waiting<Item, Value>[]): Promise<void> {
    try {
      const values = await this.#commit(portion.map(({ item }) => item));
      for (const [index, { resolve }] of portion.entries()) resolve(values[index]!);
    } catch (error) {
      if (isOutage(error) && (error as { code?: string }).code !== DEADLOCK) throw error;
      if (portion.length === 1) return portion[0]!.reject(error);
      for (const waiting of portion) await nextTurn().then(() => this.#attempt([waiting]));
    }
  }
}
