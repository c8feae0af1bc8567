import { sql } from "kysely";
import type { Expression, SelectQueryBuilder } from "kysely";
import { BATCH_ROWS, pace } from "../pacing/pace.ts";
import { isShared } from "./dialect.ts";
import type { Store } from "./store.ts";
import type { Tables } from "./tables.ts";

interface Paging {
  /** The values of the key, or of its first columns, that the rows come after. */
  readonly after?: readonly (string | number)[] | undefined;
  readonly direction?: "asc" | "desc";
  readonly size?: number;
}

/**
 * A query's rows in pages, letting other work run in between. `key` names selected columns that tell
 * the rows apart, in the order of an index. The query must set no start of its own on them, which a
 * database might go back to for every page.
 */
export async function* pagesOf<Schema, Table extends keyof Schema, Row>(
  query: SelectQueryBuilder<Schema, Table, Row>,
  key: readonly string[],
  { after, direction = "asc", size = BATCH_ROWS }: Paging = {},
): AsyncGenerator<Row[]> {
  const ordered = key.reduce((so, column) => so.orderBy(sql.ref(column), direction), query).limit(size);
  const beyond = sql.raw(direction === "asc" ? ">" : "<");
  for (let last: readonly unknown[] | undefined = after; ; await pace()) {
    const columns = sql.join(key.slice(0, last?.length).map(sql.ref));
    const rest = last ? ordered.where(sql<boolean>`(${columns}) ${beyond} (${sql.join(last)})`) : ordered;
    const rows: Row[] = await rest.execute();
    if (rows.length > 0) yield rows;
    if (rows.length < size) return;
    last = key.map((column) => rows.at(-1)![column.split(".").at(-1) as keyof Row]);
  }
}

/** As many as SQLite looks through in a millisecond or two. */
const SCANNED_ROWS = 5000;

/**
 * Conditions that together cover a table, for a search that no index can serve. SQLite reads on the
 * event loop, so it gets short slices with other work in between. Postgres is quickest in one pass.
 */
export async function* slicesOf({ db }: Store, table: keyof Tables): AsyncGenerator<Expression<boolean>> {
  if (isShared(db)) return yield sql<boolean>`true`;
  const { last } = await db
    .selectFrom(table)
    .select(sql<number>`coalesce(max(rowid), 0)`.as("last"))
    .executeTakeFirstOrThrow();
  for (let after = 0; after < last; after += SCANNED_ROWS) {
    await pace();
    yield sql<boolean>`rowid > ${after} and rowid <= ${after + SCANNED_ROWS}`;
  }
}
