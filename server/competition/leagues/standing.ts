import type { Cohort, LeagueFinish, LeagueStanding } from "../../../shared/protocol/leagues.ts";
import type { Db } from "../../platform/database/store.ts";
import { describe, isIn, readPeriod } from "./periods.ts";
import type { Period } from "./periods.ts";
import { isSeated, membersAmong, movementOf, nearestMembers, placesIn, tiersEarned } from "./places.ts";
import { resultsOf } from "./points.ts";

/** A period as one player sees it. */
export async function standingOf(
  db: Db,
  period: Period,
  playerId: string,
  now: number,
): Promise<LeagueStanding> {
  const [member] = (await membersAmong(db, period, [playerId])).filter(isSeated);
  const tier = member?.tier ?? (await tiersEarned(db, period, [playerId])).get(playerId)!;
  return {
    ...describe(period, now),
    tier: period.terms.tiers[tier]!.name,
    cohort: member ? await readCohort(db, period, member.cohort) : null,
    results: member ? resultsOf(member) : [],
    last: await finishBefore(db, period, playerId),
    now,
  };
}

async function readCohort(db: Db, period: Period, number: number): Promise<Cohort> {
  const { tiers } = period.terms;
  const { tier } = await db
    .selectFrom("league_cohorts")
    .select("tier")
    .where(isIn(period))
    .where("number", "=", number)
    .executeTakeFirstOrThrow();
  const places = (await placesIn(db, period, [number])).filter(({ place }) => place !== null);
  const ids = places.map(({ player_id }) => player_id);
  const players =
    ids.length === 0
      ? []
      : await db.selectFrom("players").select(["id", "name"]).where("id", "in", ids).execute();
  const names = new Map(players.map(({ id, name }) => [id, name]));
  const entries = places.map((placed) => ({
    place: placed.place!,
    playerId: placed.player_id,
    name: names.get(placed.player_id)!,
    tier: tiers[placed.tier]!.name,
    points: placed.points!,
    movement: movementOf(placed),
  }));
  return { number, tier: tiers[tier]!.name, entries };
}

async function finishBefore(db: Db, period: Period, playerId: string): Promise<LeagueFinish | null> {
  const [member] = await nearestMembers(db, period, [playerId], "before");
  if (member === undefined) return null;
  // Read first, so that a place called final is never one from before the freeze.
  const earlier = await readPeriod(db, member);
  const placed = (await placesIn(db, earlier, [member.cohort])).find(
    ({ player_id }) => player_id === playerId,
  );
  // They have just been moved to another cohort.
  if (placed === undefined) return finishBefore(db, period, playerId);
  return {
    startsAt: earlier.starts_at,
    endsAt: earlier.ends_at,
    final: earlier.frozen_at !== null,
    tier: earlier.terms.tiers[placed.tier]!,
    place: placed.place,
    of: placed.of,
    points: placed.points ?? 0,
    movement: movementOf(placed),
  };
}
