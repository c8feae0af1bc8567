// What SQLite and Postgres say differently. Row locks need nothing here: see `SqliteCompiler`.
import { PostgresAdapter, sql } from "kysely";
import type { Expression, Kysely, RawBuilder } from "kysely";
import type { Tables } from "./tables.ts";

type Db = Kysely<Tables>;

/** Postgres's advisory locks. Nodes of different releases share them, so a number never changes. */
export const LOCKS = {
  migration: 0x66616972,
  ledger: 0x6c656467,
  asyncDuels: 0x6173796e,
  joining: 0x726f6c6c,
  node: 0x6e6f6465,
  name: 0x6e616d65,
  ledgerKey: 0x6c6b6579,
  numbering: 0x6e756d62,
  board: 0x626f6172,
  analytics: 0x616e616c,
} as const;

type LockName = keyof typeof LOCKS;

function lockId(name: LockName, key?: string | Expression<string>): RawBuilder<unknown> {
  return key === undefined ? sql`${LOCKS[name]}` : sql`${LOCKS[name]}, hashtext(${key})`;
}

/** Whether several nodes can use the database at once, as they can Postgres. */
export function isShared(db: Db): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** Whether transactions run one after another anyway, so that nothing is gained by keeping work apart. */
export function hasOneWriter(db: Db): boolean {
  return !isShared(db);
}

/** Runs the rest of a transaction alone among those that take this lock. SQLite's one writer always does. */
export async function lock(db: Db, name: LockName, key?: string): Promise<void> {
  if (isShared(db)) await sql`select pg_advisory_xact_lock(${lockId(name, key)})`.execute(db);
}

/** Keeps out only those who take it with `lock`. */
export async function lockShared(db: Db, name: LockName): Promise<void> {
  if (isShared(db)) await sql`select pg_advisory_xact_lock_shared(${lockId(name)})`.execute(db);
}

/** As `lock` for each key, in an order that is the same for all callers, so that they cannot deadlock. */
export async function lockEach(db: Db, name: LockName, keys: readonly string[]): Promise<void> {
  if (isShared(db) && keys.length > 0)
    await sql`select count(pg_advisory_xact_lock(${LOCKS[name]}, id)) from ${idsOf(keys)}`.execute(db);
}

/** As `lockEach`, but never waits. False if another transaction has any of them. */
export async function tryLockEach(db: Db, name: LockName, keys: readonly string[]): Promise<boolean> {
  if (!isShared(db) || keys.length === 0) return true;
  const { rows } = await sql<{ locked: boolean }>`
    select bool_and(pg_try_advisory_xact_lock(${LOCKS[name]}, id)) as locked from ${idsOf(keys)}`.execute(db);
  return rows[0]!.locked;
}

function idsOf(keys: readonly string[]): RawBuilder<unknown> {
  return sql`(select distinct hashtext(key) as id from unnest(${keys}::text[]) as key order by id) as ids`;
}

/** Takes a lock that lasts as long as the connection, and so no longer than the process. */
export async function lockForLife(db: Db, name: LockName, key: string): Promise<void> {
  if (isShared(db)) await sql`select pg_advisory_lock(${lockId(name, key)})`.execute(db);
}

/** Whether no other process has such a lock. On SQLite there is no other process. */
export function isUnlocked(db: Db, name: LockName, key: Expression<string>): RawBuilder<boolean> {
  return isShared(db) ? sql`pg_try_advisory_xact_lock_shared(${lockId(name, key)})` : sql`true`;
}

/** The time in milliseconds on the one clock that all nodes share. Null on SQLite, which has only the node's. */
export function databaseNow(db: Db): RawBuilder<number | null> {
  return isShared(db) ? sql`(extract(epoch from clock_timestamp()) * 1000)::bigint` : sql`null`;
}

/** A table that is read by an index which has all that is wanted. SQLite would take a unique one, and read the rows. */
export function throughIndex(db: Db, table: keyof Tables, index: string): RawBuilder<unknown> {
  return isShared(db) ? sql.table(table) : sql`${sql.table(table)} indexed by ${sql.id(index)}`;
}

export function least(db: Db, ...values: unknown[]): RawBuilder<number> {
  return sql`${sql.raw(isShared(db) ? "least" : "min")}(${sql.join(values)})`;
}

export function greatest(db: Db, ...values: unknown[]): RawBuilder<number> {
  return sql`${sql.raw(isShared(db) ? "greatest" : "max")}(${sql.join(values)})`;
}

/** Pairs as a table of `key` and `value`. One parameter keeps it one prepared statement, with nothing built per row. */
export function keysAndValues(db: Db, pairs: Iterable<[string, string]>): RawBuilder<unknown> {
  const json = JSON.stringify(Object.fromEntries(pairs));
  return isShared(db) ? sql`json_each_text(${json}::json)` : sql`json_each(${json})`;
}
