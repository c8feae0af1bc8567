import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const catalogue: Migration = async ({ schema }) => {
  await schema
    .createTable("catalogue_revisions")
    .addColumn("revision", "integer", primary)
    .addColumn("at", "bigint", required)
    .addColumn("origin", "text", required)
    .addColumn("note", "text")
    .addColumn("digest", "text", required)
    .addColumn("changes", "text", required)
    .addColumn("outline", "text", required)
    .execute();
  await schema
    .createTable("preset_editions")
    .addColumn("game", "text", required)
    .addColumn("preset", "text", required)
    .addColumn("edition", "integer", required)
    .addColumn("terms", "text", required)
    .addPrimaryKeyConstraint("preset_editions_key", ["game", "preset", "edition"])
    .execute();
  await schema
    .createTable("catalogue_levels")
    .addColumn("content", "text", primary)
    .addColumn("facts", "text", required)
    .addColumn("level", "text", required)
    .execute();
};
