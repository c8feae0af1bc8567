import type { PeriodKind } from "../../../shared/protocol/boards.ts";
import type { PlayerSegment } from "../../../shared/protocol/segments.ts";
import { rowsOf } from "../../platform/database/hot-query.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import type { Db } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { RECURRING_KINDS } from "../../platform/time/calendar.ts";
import type { Calendar, Period } from "../../platform/time/calendar.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** The segments that a player has been given. */
    player_segments: {
      player_id: string;
      /** From 1, in the order of giving. */
      number: number;
      segment: string | null;
      since: number;
      /** When the studio said so, in whole seconds as a JWT does. An older token changes nothing. */
      stated_second: number;
    };
  }
}

type Assignment = Tables["player_segments"];

/** Earliest first. */
export type SegmentHistory = readonly Assignment[];

/** No preset's name or other part of a key has an equals sign. */
export const SEGMENT_MARK = "/segment=";

export function segmentBoard(key: string, segment: string): string {
  return key + SEGMENT_MARK + segment.toLowerCase();
}

const assignmentsOf: HotQuery<{ ids: string[] }, Assignment> = (db, { ids }) =>
  db.selectFrom("player_segments").selectAll().where("player_id", "in", ids).orderBy("number");

export async function segmentHistories(
  db: Db,
  playerIds: readonly string[],
): Promise<Map<string, Assignment[]>> {
  if (playerIds.length === 0) return new Map();
  const rows = await rowsOf(db, assignmentsOf, { ids: [...new Set(playerIds)] });
  return Map.groupBy(rows, ({ player_id }) => player_id);
}

export async function segmentHistory(db: Db, playerId: string): Promise<SegmentHistory> {
  return (await segmentHistories(db, [playerId])).get(playerId) ?? [];
}

/** The one that the player had when the period began, or else the first that they were given in it. So nobody hops. */
function segmentDuring(history: SegmentHistory, { startsAt, endsAt }: Period): string | null {
  const atStart = history.findLast(({ since }) => since < startsAt)?.segment;
  const first = history.find(({ since, segment }) => segment !== null && startsAt <= since && since < endsAt);
  return atStart ?? first?.segment ?? null;
}

/** The segment that a result counts in. All time has no end to wait for, so it goes by the season. */
export function segmentAt(
  calendar: Calendar,
  history: SegmentHistory,
  kind: PeriodKind,
  time: number,
): string | null {
  if (history[0] === undefined) return null;
  if (kind !== "all-time") return segmentDuring(history, calendar.periodAt(kind, time));
  return time < history[0].since ? history[0].segment : segmentAt(calendar, history, "seasonal", time);
}

/** The stretches of time whose results count on a segment's all-time board. */
export function stretchesIn(calendar: Calendar, history: SegmentHistory, segment: string): Period[] {
  const seasons = history.map(({ since }) => calendar.periodAt("seasonal", since));
  const cuts = [...new Set([0, ...seasons.flatMap(({ startsAt, endsAt }) => [startsAt, endsAt])])].sort(
    (a, b) => a - b,
  );
  return cuts
    .map((startsAt, index) => ({ startsAt, endsAt: cuts[index + 1] ?? Number.MAX_SAFE_INTEGER }))
    .filter(({ startsAt }) => isSame(segmentAt(calendar, history, "all-time", startsAt), segment));
}

function isSame(a: string | null, b: string | null): boolean {
  return a?.toLowerCase() === b?.toLowerCase();
}

export function describeSegments(calendar: Calendar, history: SegmentHistory, now: number): PlayerSegment {
  const on = (kind: PeriodKind): string | null => segmentAt(calendar, history, kind, now);
  return {
    segment: history.at(-1)?.segment ?? null,
    boards: {
      daily: on("daily"),
      weekly: on("weekly"),
      seasonal: on("seasonal"),
      "all-time": on("all-time"),
    },
  };
}

export function isNews(history: SegmentHistory, segment: string | null, statedAt: number): boolean {
  const latest = history.at(-1);
  return !isSame(latest?.segment ?? null, segment) && secondOf(statedAt) >= (latest?.stated_second ?? 0);
}

function secondOf(time: number): number {
  return Math.floor(time / 1000);
}

/** A change that no period has taken up yet is replaced, so that changing back and forth adds no rows. */
export async function storeSegment(
  db: Db,
  calendar: Calendar,
  history: SegmentHistory,
  given: { playerId: string; segment: string | null; statedAt: number; now: number },
): Promise<void> {
  const { playerId, segment, statedAt, now } = given;
  const [latest, before] = history.toReversed();
  const unused =
    Boolean(before?.segment) &&
    RECURRING_KINDS.every((kind) => latest!.since >= calendar.periodAt(kind, now).startsAt);
  const row = { segment, since: now, stated_second: secondOf(Math.min(statedAt, now)) };
  await db
    .insertInto("player_segments")
    .values({ ...row, player_id: playerId, number: history.length + (unused ? 0 : 1) })
    .onConflict((conflict) => conflict.columns(["player_id", "number"]).doUpdateSet(row))
    .execute();
}

export async function forgetSegments(db: Db, playerId: string): Promise<void> {
  await db.deleteFrom("player_segments").where("player_id", "=", playerId).execute();
}
