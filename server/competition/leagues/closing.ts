import { sql } from "kysely";
import type { Expression } from "kysely";
import { audit, auditProgress } from "../../platform/audit/audit.ts";
import type { Core } from "../../platform/core.ts";
import { listed } from "../../platform/database/lists.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { batchSizes, inBatches, pace } from "../../platform/pacing/pace.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { playerKey } from "../../play/results/locks.ts";
import { recordOutcomes } from "../../play/results/outcomes.ts";
import { countCohorts, Seating } from "./cohorts.ts";
import type { Newcomers } from "./newcomers.ts";
import { isIn, periodLock, periodOf, readPeriod, updatePeriod } from "./periods.ts";
import type { Period } from "./periods.ts";
import { carryTier, membersAmong, movementOf, nearestMembers, placesIn } from "./places.ts";
import type { Placed } from "./places.ts";
import { resultsOf, storePoints, totalOf } from "./points.ts";

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
export const IS_PENDING: Expression<boolean> = sql`pending = 1`;

/** Takes ended periods through their review window to their final places. Every step is safe to repeat. */
export class Closing {
  readonly #core: Core;
  readonly #ledger: Ledger;
  readonly #newcomers: Newcomers;

  constructor(core: Core, ledger: Ledger, newcomers: Newcomers) {
    this.#newcomers = newcomers;
    this.#core = core;
    this.#ledger = ledger;
  }

  /** Does what is due. It leaves the rest to a later call once `forMs` have passed. */
  async tend(forMs: number): Promise<void> {
    const { store, cautiousClock } = this.#core;
    const stopAt = performance.now() + forMs;
    const now = cautiousClock.now();
    const ended = await store.db
      .selectFrom("league_periods")
      .selectAll()
      .where("closed_at", "is", null)
      .where("ends_at", "<=", now)
      .orderBy("starts_at")
      .execute();
    const waiting = new Set<string>();
    for (const period of ended.map(periodOf)) {
      const unfinished = store.db.updateTable("league_periods").where(isIn(period));
      // From now rather than from its end, so that an outage does not use the window up.
      // An end that lies further off than that was set while the clock was ahead.
      const review_ends_at = Math.min(period.review_ends_at ?? Infinity, now + period.review_ms);
      if (review_ends_at !== period.review_ends_at) {
        await unfinished
          .set({ review_ends_at })
          .where((eb) => eb("review_ends_at", "is", null).or("review_ends_at", ">", review_ends_at))
          .execute();
      }
      // A league's periods close in order, since each settles the tiers of the next.
      if (waiting.has(period.league) || review_ends_at > now || !(await this.#close(period, stopAt)))
        waiting.add(period.league);
    }
  }

  /** Brings final points and places into line with the corrections made since. Nobody changes tier. */
  async amend(period: Period, address?: string): Promise<void> {
    const { store, clock } = this.#core;
    if (period.closed_at === null) throw new ApiError("league.not_final");
    const at = clock.now();
    const details = { startsAt: new Date(period.starts_at).toISOString(), players: 0 };
    const entry = await audit(store.db, {
      action: "league.amend",
      at,
      address,
      subject: period.league,
      details,
    });
    const pending = store.db.selectFrom("league_members").where(isIn(period)).where(IS_PENDING);
    // A whole cohort at a time, so that nobody is told of a place that only half of its corrections give.
    for (; ; await pace()) {
      const next = await pending.select("cohort").limit(1).executeTakeFirst();
      if (next === undefined) return;
      const rows = await pending.select("player_id").where("cohort", "=", next.cohort).execute();
      const ids = rows.map(({ player_id }) => player_id);
      if (ids.length === 0) continue;
      details.players += ids.length;
      await this.#ledger.transactionFor([periodLock(period), ...ids.map(playerKey)], async (tx) => {
        const members = await membersAmong(tx.db, period, ids);
        const amended = members.map((member) => ({ ...member, ...totalOf(resultsOf(member)), pending: 0 }));
        await storePoints(tx.db, period, amended);
        await announcePlaces(tx, period, await placesIn(tx.db, period, [next.cohort!]), at);
        await updatePeriod(tx.db, period, { amended_at: at });
        await auditProgress(tx.db, entry, details);
      });
    }
  }

  /** Gives whether it has finished. */
  async #close(period: Period, stopAt: number): Promise<boolean> {
    if (period.frozen_at === null) {
      // Alone, so that every result has either been counted or sees the mark.
      await this.#ledger.transaction(({ db }) =>
        updatePeriod(db, period, { frozen_at: this.#core.clock.now() }),
      );
    }
    // Only after the freeze, which lets nobody else in.
    await this.#newcomers.seatAll();
    const cohorts = await countCohorts(this.#core.store.db, period);
    for await (const size of batchSizes()) {
      const next = (tx: Tx): Promise<boolean> => this.#closeCohorts(tx, period, size, cohorts);
      if (await this.#ledger.transactionFor([periodLock(period)], next)) return true;
      if (performance.now() > stopAt) break;
    }
    return false;
  }

  /** Closes the next few, in the transaction that moves the mark. Gives whether that was all. */
  async #closeCohorts(tx: Tx, period: Period, most: number, cohorts: number): Promise<boolean> {
    const { closed_through: from, closed_at } = await readPeriod(tx.db, period);
    if (closed_at !== null) return true;
    const now = this.#core.clock.now();
    const closed_through = Math.min(cohorts, from + most);
    const numbers = Array.from({ length: closed_through - from }, (_, index) => from + 1 + index);
    for (const places of inBatches(await placesIn(tx.db, period, numbers))) {
      await correctLaterTiers(tx, period, places);
      const moves = places.map(({ player_id, next_tier }) => ({ player: player_id, earned: next_tier }));
      await sql`update league_members set next_tier = earned
        from ${listed(moves)} where player_id = player and ${isIn(period)}`.execute(tx.db);
      await announcePlaces(tx, period, places, now);
    }
    const done = closed_through === cohorts;
    await updatePeriod(tx.db, period, { closed_through, closed_at: done ? now : null });
    return done;
  }
}

/** Whoever has played on since was seated by provisional places, which a correction may have changed. */
async function correctLaterTiers(tx: Tx, period: Period, places: readonly Placed[]): Promise<void> {
  const earned = new Map(places.map(({ player_id, next_tier }) => [player_id, next_tier]));
  const seated = await nearestMembers(tx.db, period, [...earned.keys()], "after");
  for (const members of Map.groupBy(seated, ({ starts_at }) => starts_at).values()) {
    const later = await readPeriod(tx.db, members[0]!);
    for (const { player_id, tier } of members) {
      const due = carryTier(earned.get(player_id)!, period.terms, later.terms);
      if (due !== tier) await (await Seating.begin(tx, later)).changeTier(player_id, due);
    }
  }
}

function announcePlaces(tx: Tx, period: Period, places: readonly Placed[], now: number): Promise<void> {
  const { league, starts_at, terms } = period;
  const outcomes = places.map((placed) => {
    const { player_id: playerId, cohort, place, of, points } = placed;
    const tier = terms.tiers[placed.tier]!.name;
    const value =
      place === null
        ? null
        : {
            league,
            period: starts_at,
            tier,
            cohort,
            place,
            of,
            points: points!,
            movement: movementOf(placed),
          };
    return { kind: "league" as const, subject: `${league}/${starts_at}`, playerId, value };
  });
  return recordOutcomes(tx, outcomes, now);
}
