import type { ColumnDefinitionBuilder, Kysely } from "kysely";
import type { Dialect } from "./store.ts";

/** One step of the schema. Once released it never changes, so it does not use today's table types. */
export type Migration = (db: Kysely<unknown>, dialect: Dialect) => Promise<void>;

export function required(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.notNull();
}

export function primary(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.primaryKey().notNull();
}

/** The type of a primary key that counts up by itself. */
export function serial(dialect: Dialect): "bigserial" | "integer" {
  return dialect === "postgres" ? "bigserial" : "integer";
}
