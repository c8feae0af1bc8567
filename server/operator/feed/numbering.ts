import type { Db, Tx } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { lastEntry, lastNumber } from "../../play/results/ledger.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** One for each restore: in the feed, the ledger's entries after `entry` have the numbers after `number`. */
    feed_jumps: { number: number; entry: number };
  }
}

type Jump = Tables["feed_jumps"];

/** Far more entries than a server can make, while a cursor keeps to 15 digits for two centuries. */
const NUMBERS_PER_MS = 100;

/**
 * The feed's numbers are the ledger's until a restore. The ledger then gives out again those of the entries that
 * were lost, which a reader has passed, so the feed's jump beyond any that can have been used.
 */
export class FeedNumbers {
  /** The ledger's last entry. */
  readonly last: number;
  readonly #jumps: readonly Jump[];

  private constructor(last: number, jumps: readonly Jump[]) {
    this.last = last;
    this.#jumps = [{ number: 0, entry: 0 }, ...jumps];
  }

  static async read(db: Db): Promise<FeedNumbers> {
    const last = await lastEntry(db);
    return new FeedNumbers(last, await db.selectFrom("feed_jumps").selectAll().orderBy("number").execute());
  }

  numberOf(entry: number): number {
    const jump = this.#jumps.findLast((each) => each.entry < entry);
    return jump === undefined ? 0 : jump.number + entry - jump.entry;
  }

  cursorAt(entry: number): string {
    return String(this.numberOf(entry));
  }

  /** How many entries a reader has yet to go through. */
  countAfter(cursor: string): number {
    return Math.max(0, this.last - this.#entryAt(cursor));
  }

  /** The last entry that a reader has had. One who read on past a backup goes on from where it was restored. */
  entryAt(cursor: string): number {
    const entry = this.#entryAt(cursor);
    if (entry <= this.last) return entry;
    throw new ApiError(
      "request.invalid",
      `cursor: the feed ends at ${this.numberOf(this.last)}. Is this another database, or a restored one that has not been marked as such?`,
    );
  }

  #entryAt(cursor: string): number {
    const number = Number(cursor);
    const index = this.#jumps.findLastIndex((each) => each.number <= number);
    const jump = this.#jumps[index]!;
    return Math.min(jump.entry + number - jump.number, this.#jumps[index + 1]?.entry ?? Infinity);
  }
}

/**
 * For a database that has just been restored. Gives the last number that still means what it did. Entries that had
 * none in the backup were numbered among the lost ones, so they go after the jump, where no reader can have passed them.
 */
export async function skipLostNumbers({ db }: Tx, now: number): Promise<number> {
  const entry = await lastNumber(db);
  const kept = (await FeedNumbers.read(db)).numberOf(entry);
  await db
    .insertInto("feed_jumps")
    .values({ entry, number: Math.max(now * NUMBERS_PER_MS, kept + 1) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return kept;
}
