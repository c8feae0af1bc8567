// Sessions become tallies here, some seconds after they start and end. Play itself does none of it.
import { sql } from "kysely";
import type { InferResult, RawBuilder } from "kysely";
import { isAborted } from "../../../shared/session/session.ts";
import { lock } from "../../platform/database/dialect.ts";
import { listed } from "../../platform/database/lists.ts";
import type { Db, Store } from "../../platform/database/store.ts";
import { batchSizes } from "../../platform/pacing/pace.ts";
import { COUNTED, UNCOUNTED } from "../../play/sessions/counted.ts";
import { modeLacks } from "../../play/sessions/mode-conditions.ts";
import { countsOf, dealOf } from "../../play/sessions/row.ts";
import { markCounted } from "../../play/sessions/writes.ts";
import type { Days } from "./days.ts";
import { addTo, ALL_TIME, DAYS, durationBucket, levelsOf, PRESETS, storeAdditions } from "./tallies.ts";
import type { Place, Tally } from "./tallies.ts";

const uncounted = (db: Db) =>
  db
    .selectFrom("sessions")
    .select(["id", "player_id", "game", "preset", "mode", "pack", "level_id", "started_at", "counted"])
    .select(["outcome", "reason", "elapsed_ms", "offline", "hints", "boosters_used"])
    .select(sql<string | null>`case when ${modeLacks("competitive")} then deal end`.as("practiceDeal"))
    .where(UNCOUNTED)
    .orderBy("started_at");

type Session = InferResult<ReturnType<typeof uncounted>>[number];
type Addition = Place & { tally: Tally };

/** Play is writing to one of a batch's sessions. The batch gives way, and is taken again. */
class InUse extends Error {}

/** Counts what has not been counted, oldest first, for about `longestMs` at most. Gives whether that was all. */
export async function countSessions(store: Store, days: Days, longestMs: number): Promise<boolean> {
  if (!(await uncounted(store.db).limit(1).executeTakeFirst())) return true;
  const stopAt = performance.now() + longestMs;
  for await (const size of batchSizes()) {
    try {
      if ((await store.transaction(({ db }) => countBatch(db, days, size))) < size) return true;
    } catch (error) {
      if (!(error instanceof InUse)) throw error;
    }
    if (performance.now() > stopAt) break;
  }
  return false;
}

/** The tallies and the sessions' marks are stored together, under one lock, so each session counts once. */
async function countBatch(db: Db, days: Days, size: number): Promise<number> {
  await lock(db, "analytics");
  const sessions = await uncounted(db).limit(size).execute();
  if (sessions.length === 0) return 0;
  await storeAdditions(db, [
    ...(await dayAdditions(db, days, sessions.filter(isNew))),
    ...(await levelAdditions(db, sessions.filter(isInPack))),
    ...sessions.filter(isDealt).map((session) => {
      const item = `${session.game} ${session.preset} ${session.mode}`;
      return { series: PRESETS, day: days.at(session.started_at).date, item, tally: tallyOf(session) };
    }),
  ]);
  // Last, so that the sessions' rows are locked only while this commits.
  const marks = sessions.map(({ id, outcome }) => ({ id, mark: outcome ? COUNTED.ending : COUNTED.start }));
  if (!(await markCounted(db, marks))) throw new InUse();
  return sessions.length;
}

function isNew({ counted }: Session): boolean {
  return counted === COUNTED.nothing;
}

function isInPack({ pack }: Session): boolean {
  return pack !== null;
}

/** Whether its preset dealt it. Practice on a level says nothing of a preset. */
function isDealt(session: Session): boolean {
  if (session.practiceDeal === null) return !isInPack(session);
  const { source, level } = dealOf({ deal: session.practiceDeal });
  return level === null && !("level" in source);
}

/** What a session adds that it has not added before. */
function tallyOf(session: Session): Tally {
  const { outcome, reason, hints } = session;
  const starts = Number(isNew(session));
  if (outcome === null || isAborted(session)) return { starts };
  // An offline game has no time, and would pull the median towards zero.
  const times = session.offline ? {} : { [durationBucket(session.elapsed_ms!)]: 1 };
  const common = { starts, hints, boosters: { ...countsOf(session.boosters_used) } };
  if (outcome === "won") return { ...common, wins: 1, winTimes: times };
  return { ...common, [reason === "resigned" ? "quits" : "losses"]: 1, otherTimes: times };
}

/** Of several sessions with one key, the earliest. */
function firstOfEach(sessions: readonly Session[], keyOf: (session: Session) => string): Session[] {
  return Array.from(Map.groupBy(sessions, keyOf).values(), ([first]) => first!);
}

/** A player counts with the first of their sessions of a day to be counted, so no list of players is kept. */
async function dayAdditions(db: Db, days: Days, started: readonly Session[]): Promise<Addition[]> {
  if (started.length === 0) return [];
  const firsts = firstOfEach(started, (each) => `${each.player_id} ${days.at(each.started_at).date}`);
  const visits = firsts.map(({ player_id, started_at }) => ({ player: player_id, ...days.at(started_at) }));
  const { rows } = await sql<{ date: string }>`
    select date from ${listed(visits)} where (
      select 1 from sessions
      where player_id = player and started_at >= "startsAt" and started_at < "endsAt"
        and counted >= ${COUNTED.start}
      limit 1
    ) is null`.execute(db);
  const on = (day: string, tally: Tally): Addition => ({ series: DAYS, day, item: DAYS, tally });
  return [
    ...rows.map(({ date }) => on(date, { players: 1 })),
    ...started.map(({ started_at }) => on(days.at(started_at).date, { starts: 1 })),
  ];
}

async function levelAdditions(db: Db, sessions: readonly Session[]): Promise<Addition[]> {
  const keyOf = (each: Session): string => `${each.player_id} ${each.game} ${each.pack} ${each.level_id}`;
  const tallies = new Map(sessions.map((session) => [session.id, tallyOf(session)]));
  const wins = sessions.filter(({ outcome }) => outcome === "won");
  const started = firstOfEach(sessions.filter(isNew), keyOf);
  for (const { first } of await withNoneCounted(db, started, sql`counted >= ${COUNTED.start}`))
    addTo(tallies.get(first)!, { players: 1 });
  const countedWin = sql`counted = ${COUNTED.ending} and outcome = 'won'`;
  for (const { first, attempts } of await withNoneCounted(db, firstOfEach(wins, keyOf), countedWin))
    addTo(tallies.get(first)!, { winners: 1, attemptsToWin: attempts });
  return sessions.map(({ id, game, pack, level_id }) => ({
    series: levelsOf(game, pack!),
    day: ALL_TIME,
    item: level_id!,
    tally: tallies.get(id)!,
  }));
}

/** Those whose player has no such session on the same level, each with which attempt at that level it was. */
async function withNoneCounted(
  db: Db,
  sessions: readonly Session[],
  such: RawBuilder<unknown>,
): Promise<{ first: string; attempts: number }[]> {
  if (sessions.length === 0) return [];
  const asked = sessions.map(({ id, player_id, game, pack, level_id, started_at }) => {
    return { first: id, player: player_id, of_game: game, of_pack: pack, of_level: level_id, at: started_at };
  });
  const attempts = sql`sessions
    where player_id = player and game = of_game and pack = of_pack and level_id = of_level`;
  const { rows } = await sql<{ first: string; attempts: number }>`
    select first, (select count(*) from ${attempts} and started_at <= at) as attempts
    from ${listed(asked)} where (select 1 from ${attempts} and ${such} limit 1) is null`.execute(db);
  return rows;
}
