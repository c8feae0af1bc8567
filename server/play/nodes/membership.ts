import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { RawBuilder } from "kysely";
import { databaseNow, isUnlocked, lock, lockForLife } from "../../platform/database/dialect.ts";
import { cannotUseRedis } from "../../platform/database/remedies.ts";
import type { Db } from "../../platform/database/store.ts";
import { randomId } from "../../platform/ids.ts";
import { StartupError } from "../../platform/settings.ts";
import type { GameCore } from "../core.ts";
import { Journal } from "../journal/journal.ts";
import type { SessionRow } from "../sessions/tables.ts";

/** As much of the game clock as a heartbeat records. */
interface GameClock {
  stamp(): { readonly now: number; readonly skewMs: number };
}

/** After this silence, other nodes take a node's sessions and refund the outage. */
export const DEAD_AFTER_MS = 2500;
/** The epoch of a node that may never write again. */
export const FENCED = -1;

/** How long a node waits for one that it cannot work beside to stop, as in an overlapping restart. */
const OVERLAP_MS = 10_000;
/** Within that wait, a node whose host has vanished counts as stopped, and one that is only busy does not. */
const GONE_AFTER_MS = 8000;
const OVERLAP_POLL_MS = 250;

/** The columns of `nodes` that a heartbeat sets. */
export function signOfLife(
  { store }: GameCore,
  gameClock: GameClock,
): {
  heartbeat: number;
  skew_ms: number;
  heard_at: RawBuilder<number | null>;
} {
  const { now, skewMs } = gameClock.stamp();
  return { heartbeat: now, skew_ms: skewMs, heard_at: databaseNow(store.db) };
}

/**
 * A condition on `nodes`. A living node holds a lock on its own connection, which Postgres frees the moment that its
 * process dies; the heartbeat is for one that is frozen or cut off. SQLite has one node, so any other is dead.
 */
export function isDead({ store }: Pick<GameCore, "store">, silenceMs = DEAD_AFTER_MS): RawBuilder<boolean> {
  return sql`(epoch = ${FENCED} or heard_at < ${databaseNow(store.db)} - ${silenceMs}
    or ${isUnlocked(store.db, "node", sql.ref("id"))})`;
}

/** Adds a starting process to the table of nodes, unless one is there with which it shares no Redis. */
export async function register(core: GameCore, gameClock: GameClock): Promise<Journal> {
  for (let waited = 0; waited <= OVERLAP_MS; waited += OVERLAP_POLL_MS) {
    const journal = await tryToRegister(core, gameClock, hearsEveryNode);
    if (journal !== null) return journal;
    if (waited === 0) core.log.warn("waiting for the other server on this database to stop");
    await sleep(OVERLAP_POLL_MS);
  }
  throw halfACluster(core);
}

/** After an outage, under a new id. Redis may still be away, so nothing is asked of it. */
export async function registerAgain(core: GameCore, gameClock: GameClock, fenced: Journal): Promise<Journal> {
  core.realtime.presence.unsubscribe(topicOf(fenced.node));
  const journal = await tryToRegister(core, gameClock, async () => true);
  if (journal === null) throw halfACluster(core);
  return journal;
}

async function tryToRegister(
  core: GameCore,
  gameClock: GameClock,
  admits: typeof hearsEveryNode,
): Promise<Journal | null> {
  const { store, realtime } = core;
  const id = randomId();
  let journal: Journal | null = null;
  const connection = await store.openOwnConnection(() => journal?.fence());
  if (connection === null) return null;
  // That it is listened to shows which Redis this node has.
  await realtime.presence.subscribe(topicOf(id), () => {});
  try {
    journal = await connection.transaction().execute(async (db) => {
      await lockForLife(db, "node", id);
      await lock(db, "joining");
      if (!(await admits(core, db))) return null;
      await db
        .insertInto("nodes")
        .values({ id, epoch: 0, rules: core.games.rulesKeys.join(" "), ...signOfLife(core, gameClock) })
        .execute();
      return new Journal(core, id, connection);
    });
    return journal;
  } finally {
    if (journal === null) realtime.presence.unsubscribe(topicOf(id));
  }
}

async function hearsEveryNode(core: GameCore, db: Db): Promise<boolean> {
  const living = await db
    .selectFrom("nodes")
    .select("id")
    .where((eb) => eb.not(isDead(core, GONE_AFTER_MS)))
    .execute();
  const reached = await Promise.all(living.map(({ id }) => core.realtime.reaches(topicOf(id))));
  return reached.every(Boolean);
}

function topicOf(node: string): string {
  return `node:${node}`;
}

function halfACluster({ settings: { databaseUrl, redisUrl, data }, realtime }: GameCore): StartupError {
  if (redisUrl && realtime.redis === "down") return cannotUseRedis(redisUrl, new Error("it has gone away"));
  const reason = redisUrl
    ? "REDIS_URL: another server is running on this database with another Redis, or with none."
    : databaseUrl
      ? "REDIS_URL: needed, because another server is running on this database."
      : `Another server is running on the data folder ${data}.`;
  return new StartupError(`${reason} The nodes of a cluster need the same DATABASE_URL and REDIS_URL.`);
}

/** Raises the epoch of the node that has a session, so that it can store nothing until it has learnt of its loss. */
export async function recordTakeover(
  db: Db,
  { id, node, owner }: Pick<SessionRow, "id" | "node" | "owner">,
): Promise<void> {
  const previous = await db
    .updateTable("nodes")
    .set((eb) => ({ epoch: eb("epoch", "+", 1) }))
    .where("id", "=", node)
    .where("epoch", "<>", FENCED)
    .returning("epoch")
    .executeTakeFirst();
  if (previous !== undefined)
    await db.insertInto("takeovers").values({ node, epoch: previous.epoch, session_id: id, owner }).execute();
}
