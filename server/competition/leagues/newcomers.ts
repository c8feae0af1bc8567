import { sql } from "kysely";
import type { Expression } from "kysely";
import type { Db, Tx } from "../../platform/database/store.ts";
import { pace } from "../../platform/pacing/pace.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { playerKey } from "../../play/results/locks.ts";
import { Seating } from "./cohorts.ts";
import { periodLock, readPeriod } from "./periods.ts";
import { isSeated, membersAmong, tiersEarned } from "./places.ts";
import type { PeriodKey } from "./tables.ts";

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
const IS_WAITING: Expression<boolean> = sql`cohort is null`;
/** Each may need a whole cohort of their last period ranked. */
const SEATED_AT_ONCE = 32;

/**
 * A first result only makes its player a member. Seats are given out in turn, so they are given here, afterwards,
 * and no result waits for another's. Whatever reads cohorts calls `seatAll` first.
 */
export class Newcomers {
  readonly #db: Db;
  readonly #ledger: Ledger;
  #running: Promise<unknown> = Promise.resolve();
  #next: Promise<void> | undefined;

  constructor(db: Db, ledger: Ledger) {
    this.#db = db;
    this.#ledger = ledger;
  }

  /** Seats all who joined before the call. Those who call during one run share the next. */
  seatAll(): Promise<void> {
    this.#next ??= this.#running.then(() => {
      this.#next = undefined;
      const run = this.#run();
      this.#running = Promise.allSettled([run]);
      return run;
    });
    return this.#next;
  }

  /** Earlier periods first, since their places decide the tiers of later ones. */
  async #run(): Promise<void> {
    for (; ; await pace()) {
      const waiting = await this.#db
        .selectFrom("league_members")
        .select(["league", "starts_at", "player_id"])
        .where(IS_WAITING)
        .orderBy("starts_at")
        .orderBy("joined_at")
        .limit(SEATED_AT_ONCE)
        .execute();
      for (const [lock, members] of Map.groupBy(waiting, periodLock)) {
        const ids = members.map(({ player_id }) => player_id);
        await this.#ledger.transactionFor([lock, ...ids.map(playerKey)], (tx) => seat(tx, members[0]!, ids));
      }
      if (waiting.length < SEATED_AT_ONCE) return;
    }
  }
}

async function seat(tx: Tx, key: PeriodKey, playerIds: readonly string[]): Promise<void> {
  // Another node may have been quicker.
  const members = await membersAmong(tx.db, key, playerIds);
  const seated = new Set(members.filter(isSeated).map(({ player_id }) => player_id));
  const waiting = playerIds.filter((id) => !seated.has(id));
  if (waiting.length === 0) return;
  const period = await readPeriod(tx.db, key);
  const tiers = await tiersEarned(tx.db, period, waiting);
  const seating = await Seating.begin(tx, period);
  for (const [tier, ids] of Map.groupBy(waiting, (id) => tiers.get(id)!)) await seating.join(ids, tier);
}
