import { sql } from "kysely";
import type { Expression } from "kysely";
import type { League, LeagueTerms } from "../../../shared/protocol/leagues.ts";
import { rowsOf } from "../../platform/database/hot-query.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { Schedule } from "../../platform/time/calendar.ts";
import { HOUR_MS } from "../../platform/time/durations.ts";
import type { OfferedLeague } from "../../play/catalogue/offer.ts";
import type { GameCore } from "../../play/core.ts";
import { lockKeys } from "../../play/results/locks.ts";
import type { PeriodKey, PeriodRow } from "./tables.ts";

export interface Period extends Omit<PeriodRow, "terms"> {
  readonly terms: LeagueTerms;
}

export function periodOf(row: PeriodRow): Period {
  return { ...row, terms: JSON.parse(row.terms) as LeagueTerms };
}

export function keyOf({ league, starts_at }: PeriodKey): PeriodKey {
  return { league, starts_at };
}

export function isIn({ league, starts_at }: PeriodKey): Expression<boolean> {
  return sql`(league = ${league} and starts_at = ${starts_at})`;
}

/** Keeps apart those who change a period's cohorts or record its places. */
export function periodLock({ league, starts_at }: PeriodKey): string {
  return `league/${league}/${starts_at}`;
}

export function includes({ starts_at, ends_at }: Period, time: number): boolean {
  return starts_at <= time && time < ends_at;
}

export async function readPeriod(db: Db, key: PeriodKey): Promise<Period> {
  return periodOf(
    await db.selectFrom("league_periods").selectAll().where(isIn(key)).executeTakeFirstOrThrow(),
  );
}

const overlapping: HotQuery<{ from: number; to: number }, PeriodRow> = (db, { from, to }) =>
  db
    .selectFrom("league_periods")
    .selectAll()
    .where("ends_at", ">", from)
    .where("starts_at", "<=", to)
    .orderBy("starts_at");

/** Of all leagues, those that somebody has played in and that hold a moment from `from` to `to`. */
export async function periodsOver(db: Db, from: number, to = from): Promise<Period[]> {
  return (await rowsOf(db, overlapping, { from, to })).map(periodOf);
}

export async function updatePeriod(db: Db, key: PeriodKey, changes: Partial<PeriodRow>): Promise<void> {
  await db.updateTable("league_periods").set(changes).where(isIn(key)).execute();
}

export function describe(period: Period, now: number): League {
  const { terms, starts_at, ends_at, review_ends_at, frozen_at, amended_at } = period;
  return {
    ...terms,
    startsAt: starts_at,
    endsAt: ends_at,
    status: frozen_at !== null ? "final" : now < ends_at ? "open" : "provisional",
    reviewEndsAt: review_ends_at,
    amendedAt: amended_at,
  };
}

/** Turns the leagues of the catalogue into periods. A period is stored with its first result, and keeps those terms. */
export class Periods {
  readonly #core: GameCore;
  readonly #schedules = new WeakMap<OfferedLeague, Schedule>();

  constructor(core: GameCore) {
    this.#core = core;
  }

  /** In the catalogue's order, and then those of retired leagues that are still being played. */
  async current(db: Db, now: number): Promise<Period[]> {
    const stored = await periodsOver(db, now);
    const { leagues } = this.#core.games.offer;
    const offered: Period[] = [];
    for (const league of leagues.values()) {
      const period =
        stored.find((each) => each.league === league.name) ?? (await this.#plan(db, league, now));
      if (period !== null) offered.push(period);
    }
    return [...offered, ...stored.filter(({ league }) => !leagues.has(league))];
  }

  /** Stores the period that a league is in now, for a result of a given time. Null if it is stored, or began later. */
  async open(tx: Tx, league: OfferedLeague, now: number, playedAt: number): Promise<Period | null> {
    await lockKeys(tx, [`league/${league.name}`]);
    const period = await this.#plan(tx.db, league, now);
    if (period === null || playedAt < period.starts_at) return null;
    await tx.db
      .insertInto("league_periods")
      .values({ ...period, terms: JSON.stringify(period.terms) })
      .execute();
    return period;
  }

  async #plan(db: Db, league: OfferedLeague, now: number): Promise<Period | null> {
    const { settings } = this.#core;
    const { schedule, timeZone, reviewHours = settings.tournamentReviewHours, ...terms } = league;
    const times =
      this.#schedules.get(league) ??
      new Schedule(schedule ?? settings.weeklySchedule, timeZone ?? settings.timeZone, now);
    this.#schedules.set(league, times);
    const scheduled = times.periodAt(now);
    const stored = db
      .selectFrom("league_periods")
      .select(["starts_at", "ends_at"])
      .where("league", "=", league.name);
    // One that has not begun was stored while the clock was ahead, and must not displace those before it.
    const latest = await stored
      .where((eb) => eb("starts_at", "<=", now).or("frozen_at", "is not", null))
      .orderBy("starts_at", "desc")
      .limit(1)
      .executeTakeFirst();
    // After a change of schedule, the first period is what remains of the new one.
    const starts_at = Math.max(scheduled?.startsAt ?? 0, latest?.ends_at ?? 0);
    if (scheduled === null || starts_at > now) return null;
    const next = await stored.where("starts_at", ">", now).orderBy("starts_at").limit(1).executeTakeFirst();
    return {
      league: league.name,
      starts_at,
      ends_at: Math.min(scheduled.endsAt, next?.starts_at ?? Infinity),
      terms,
      // So that promotions stand well before the next period ends.
      review_ms: Math.round(Math.min(reviewHours * HOUR_MS, (scheduled.endsAt - scheduled.startsAt) / 2)),
      review_ends_at: null,
      frozen_at: null,
      closed_through: 0,
      closed_at: null,
      amended_at: null,
    };
  }
}
