import type { Tx } from "../../platform/database/store.ts";

type Listener<News> = (tx: Tx, news: News) => Promise<void>;

/** Tells features of results, inside the transaction that stores them and in the order of listening. */
export class Announcer<Item> {
  readonly #listeners: Listener<readonly Item[]>[] = [];

  /** Hears of a transaction's items one by one. By then all of them are stored. */
  listen(listener: Listener<Item>): void {
    this.listenToBatches(async (tx, items) => {
      for (const item of items) await listener(tx, item);
    });
  }

  /** Hears of them together, so that they can share statements. */
  listenToBatches(listener: Listener<readonly Item[]>): void {
    this.#listeners.push(listener);
  }

  protected async announce(tx: Tx, items: readonly Item[]): Promise<void> {
    for (const listener of this.#listeners) await listener(tx, items);
  }
}
