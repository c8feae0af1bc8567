import { isOneOf } from "../../platform/database/lists.ts";
import type { Db } from "../../platform/database/store.ts";
import { inBatches } from "../../platform/pacing/pace.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** Running totals, which name no player. `tally` is the JSON of a `Tally`. */
    analytics: { series: string; day: string; item: string; tally: string };
  }
}

type Total = "starts" | "wins" | "losses" | "quits" | "hints" | "players" | "winners" | "attemptsToWin";
/** Counts by a booster's name, or by a `durationBucket`. */
type Breakdown = "boosters" | "winTimes" | "otherTimes";

/** Counts that are only ever added to. What is missing is zero. */
export type Tally = Partial<Record<Total, number> & Record<Breakdown, Readonly<Record<string, number>>>>;

/** Where a tally is kept. A report reads a range of one series. */
export interface Place {
  readonly series: string;
  readonly day: string;
  readonly item: string;
}

/** The `day` of a tally that is not kept by day. */
export const ALL_TIME = "all";

/** It has one item, of the same name. */
export const DAYS = "days";
/** Its items are a game, an edition's key and a mode, with spaces between. */
export const PRESETS = "presets";

/** Its items are the levels' ids, for all time. */
export function levelsOf(game: string, pack: string): string {
  return `levels ${game} ${pack}`;
}

interface Counts {
  [name: string]: number | Counts;
}

/** Changes `sum`, and gives it. */
export function addTo(sum: Tally, more: Tally): Tally {
  return addCounts(sum as Counts, more as Counts);
}

function addCounts(sum: Counts, more: Counts): Counts {
  for (const name in more) {
    const count = more[name]!;
    const before = Object.hasOwn(sum, name) ? sum[name] : undefined;
    sum[name] =
      typeof count === "number" ? Number(before ?? 0) + count : addCounts((before ?? {}) as Counts, count);
  }
  return sum;
}

/** The caller must hold the `analytics` lock. */
export async function storeAdditions(
  db: Db,
  additions: readonly (Place & { tally: Tally })[],
): Promise<void> {
  const keyOf = ({ series, day, item }: Place): string => `${series}/${day}/${item}`;
  for (const groups of inBatches(Map.groupBy(additions, keyOf).values())) {
    const places = groups.map(([first]) => ({ series: first!.series, day: first!.day, item: first!.item }));
    const stored = await db.selectFrom("analytics").selectAll().where(isOneOf(places)).execute();
    const before = new Map(stored.map((row) => [keyOf(row), row.tally]));
    const rows = places.map((place, index) => {
      const sum = JSON.parse(before.get(keyOf(place)) ?? "{}") as Tally;
      for (const { tally } of groups[index]!) addTo(sum, tally);
      return { ...place, tally: JSON.stringify(sum) };
    });
    await db
      .insertInto("analytics")
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(["series", "day", "item"])
          .doUpdateSet((eb) => ({ tally: eb.ref("excluded.tally") })),
      )
      .execute();
  }
}

/** Each bucket of durations is this much longer than the last, so its middle is within 5% of all that it holds. */
const BUCKET_RATIO = 1.1;

export function durationBucket(ms: number): number {
  return Math.round(Math.log(Math.max(1, ms)) / Math.log(BUCKET_RATIO));
}

/** Of the durations in some breakdowns together. */
export function medianSeconds(...breakdowns: Tally["winTimes"][]): number | null {
  const buckets = breakdowns.flatMap((counts = {}) => Object.entries(counts));
  let rest = buckets.reduce((sum, [, count]) => sum + count, 0) / 2;
  const middle = buckets.sort(([a], [b]) => Number(a) - Number(b)).find(([, count]) => (rest -= count) <= 0);
  return middle ? Number((BUCKET_RATIO ** Number(middle[0]) / 1000).toPrecision(3)) : null;
}
