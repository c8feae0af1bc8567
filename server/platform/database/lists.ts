import { sql } from "kysely";
import type { AliasedRawBuilder, Expression } from "kysely";
import { isNumeric } from "./hot-query.ts";

/** Text, which may be null, or a whole number. */
type Cell = string | number | null;

/** Rows as a table named `listed`, so that one statement can do for all of them. There must be at least one. */
export function listed<Row extends Record<keyof Row, Cell>>(
  rows: readonly Row[],
): AliasedRawBuilder<Row, "listed"> {
  return sql<Row>`(${selectionOf(rows)})`.as("listed");
}

/** Whether the columns that the keys name have the values of any one of them. There must be at least one. */
export function isOneOf<Key extends Record<keyof Key, Cell>>(keys: readonly Key[]): Expression<boolean> {
  // Through a select, because SQLite scans the table for a bare list of pairs.
  return sql`(${sql.join(Object.keys(keys[0]!).map(sql.ref))}) in (${selectionOf(keys)})`;
}

function selectionOf<Row extends Record<keyof Row, Cell>>(rows: readonly Row[]): Expression<Row> {
  const names = Object.keys(rows[0]!) as (keyof Row & string)[];
  // Postgres takes every parameter in a list for text.
  const columns = names.map((name, index) =>
    isNumeric(rows[0]![name])
      ? `cast(column${index + 1} as bigint) as "${name}"`
      : `column${index + 1} as "${name}"`,
  );
  const values = rows.map((row) => sql`(${sql.join(names.map((name) => row[name]))})`);
  return sql`select ${sql.raw(columns.join(", "))} from (values ${sql.join(values)}) as given`;
}
