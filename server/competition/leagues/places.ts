import type { LeagueTerms, Movement } from "../../../shared/protocol/leagues.ts";
import { rowsOf } from "../../platform/database/hot-query.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import { isOneOf } from "../../platform/database/lists.ts";
import type { Db } from "../../platform/database/store.ts";
import { placeOf } from "../boards/place.ts";
import { isIn, readPeriod } from "./periods.ts";
import type { Period } from "./periods.ts";
import type { MemberRow, PeriodKey, SeatedRow } from "./tables.ts";

const COLUMNS = ["player_id", "cohort", "tier", "points", "points_at", "next_tier"] as const;
type Member = Pick<SeatedRow, (typeof COLUMNS)[number]>;
export type MemberKey = PeriodKey & { player_id: string };

export interface Placed extends Omit<Member, "next_tier"> {
  /** Null without a result that counts. */
  readonly place: number | null;
  /** How many of the cohort have a place. */
  readonly of: number;
  readonly next_tier: number;
}

/** One cohort from the top, in the order of every board. The zones of a cohort that is not full shrink with it. */
export function rankCohort(terms: LeagueTerms, members: readonly Member[]): Placed[] {
  const ranked = members
    .filter(({ points }) => points !== null)
    .map((member) => ({
      member,
      order: placeOf({ playerId: member.player_id, score: member.points!, at: member.points_at }),
    }))
    .sort((a, b) => (a.order < b.order ? -1 : 1));
  const of = ranked.length;
  const rising = Math.ceil((terms.promote * of) / terms.cohortSize);
  const falling = Math.floor((terms.demote * of) / terms.cohortSize);
  const placed = ranked.map(({ member }, index) => {
    const step = index < rising && member.points! > 0 ? 1 : index >= of - falling ? -1 : 0;
    const earned = Math.min(Math.max(0, member.tier + step), terms.tiers.length - 1);
    return { ...member, place: index + 1, of, next_tier: member.next_tier ?? earned };
  });
  const unplaced = members
    .filter(({ points }) => points === null)
    .map((member) => ({ ...member, place: null, of, next_tier: member.next_tier ?? member.tier }));
  return [...placed, ...unplaced];
}

export function movementOf({ tier, next_tier }: Placed): Movement {
  return next_tier > tier ? "up" : next_tier < tier ? "down" : "stay";
}

/** A cohort is small, so it is ranked when it is read, and its members' results never wait for each other. */
export async function placesIn(db: Db, period: Period, cohorts: readonly number[]): Promise<Placed[]> {
  if (cohorts.length === 0) return [];
  const members = await db
    .selectFrom("league_members")
    .select(COLUMNS)
    .where(isIn(period))
    .where("cohort", "in", cohorts)
    .$castTo<Member>()
    .execute();
  return [...Map.groupBy(members, ({ cohort }) => cohort).values()].flatMap((cohort) =>
    rankCohort(period.terms, cohort),
  );
}

export function memberKeys({ league, starts_at }: PeriodKey, playerIds: readonly string[]): MemberKey[] {
  return playerIds.map((player_id) => ({ player_id, league, starts_at }));
}

export function isSeated(member: MemberRow): member is SeatedRow {
  return member.cohort !== null;
}

const membersByKey: HotQuery<{ keys: MemberKey[] }, MemberRow> = (db, { keys }) =>
  db.selectFrom("league_members").selectAll().where(isOneOf(keys));

/** There must be at least one id. */
export function membersAmong(db: Db, period: PeriodKey, playerIds: readonly string[]): Promise<MemberRow[]> {
  return rowsOf(db, membersByKey, { keys: memberKeys(period, playerIds) });
}

/** Each player's row in the nearest period that they played in, before or after this one, if they are seated there. */
export async function nearestMembers(
  db: Db,
  { league, starts_at }: PeriodKey,
  playerIds: readonly string[],
  side: "before" | "after",
): Promise<SeatedRow[]> {
  const members = await db
    .selectFrom("league_members as member")
    .selectAll()
    .where("player_id", "in", playerIds)
    .where("league", "=", league)
    .where("starts_at", side === "before" ? "<" : ">", starts_at)
    .where("starts_at", "=", (eb) =>
      eb
        .selectFrom("league_members")
        .select("starts_at")
        .whereRef("player_id", "=", "member.player_id")
        .where("league", "=", league)
        .where("starts_at", side === "before" ? "<" : ">", starts_at)
        .orderBy("starts_at", side === "before" ? "desc" : "asc")
        .limit(1),
    )
    .execute();
  return members.filter(isSeated);
}

/** A tier keeps its name from one revision to the next. One that is gone gives way to whichever has its place. */
export function carryTier(tier: number, from: LeagueTerms, to: LeagueTerms): number {
  const namesake = to.tiers.findIndex(({ name }) => name === from.tiers[tier]!.name);
  return namesake >= 0 ? namesake : Math.min(tier, to.tiers.length - 1);
}

/** The tier that each player has earned for a period, by provisional places where the last is still under review. */
export async function tiersEarned(
  db: Db,
  period: Period,
  playerIds: readonly string[],
): Promise<Map<string, number>> {
  const tiers = new Map(playerIds.map((id) => [id, 0]));
  const latest = await nearestMembers(db, period, playerIds, "before");
  for (const members of Map.groupBy(latest, ({ starts_at }) => starts_at).values()) {
    const earlier = await readPeriod(db, members[0]!);
    const unclosed = members.filter(({ next_tier }) => next_tier === null).map(({ cohort }) => cohort);
    const places = new Map((await placesIn(db, earlier, unclosed)).map((each) => [each.player_id, each]));
    for (const { player_id, tier, next_tier } of members) {
      // A player who is moved between the two reads is put right when that period closes.
      const earned = next_tier ?? places.get(player_id)?.next_tier ?? tier;
      tiers.set(player_id, carryTier(earned, earlier.terms, period.terms));
    }
  }
  return tiers;
}
