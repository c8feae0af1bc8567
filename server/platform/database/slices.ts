import { sql } from "kysely";
import type { Expression } from "kysely";
import { pace } from "../pacing/pace.ts";
import type { Store } from "./store.ts";
import type { Tables } from "./tables.ts";

/** Takes a millisecond or two. */
const ROWS_AT_ONCE = 5000;

/**
 * Conditions that together cover a table, for a search that no index can serve. SQLite reads on the
 * event loop, so it gets short slices with other work in between. Postgres is quickest in one pass.
 */
export async function* slicesOf(
  { db, dialect }: Store,
  table: keyof Tables,
): AsyncGenerator<Expression<boolean>> {
  if (dialect === "postgres") return yield sql<boolean>`true`;
  const { last } = await db
    .selectFrom(table)
    .select(sql<number>`coalesce(max(rowid), 0)`.as("last"))
    .executeTakeFirstOrThrow();
  for (let after = 0; after < last; after += ROWS_AT_ONCE) {
    await pace();
    yield sql<boolean>`rowid > ${after} and rowid <= ${after + ROWS_AT_ONCE}`;
  }
}
