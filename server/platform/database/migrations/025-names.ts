import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const names: Migration = async ({ schema }) => {
  await schema
    .alterTable("players")
    .addColumn("name_locked", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await schema
    .createTable("blocked_words")
    .addColumn("letters", "text", primary)
    .addColumn("initial", "text", required)
    .addColumn("word", "text", required)
    .execute();
  await schema
    .createIndex("blocked_words_by_initial")
    .on("blocked_words")
    .columns(["initial", "letters"])
    .execute();
};
