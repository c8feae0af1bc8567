import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const proof: Migration = async ({ schema }) => {
  await schema
    .createTable("signing_keys")
    .addColumn("generation", "integer", primary)
    .addColumn("id", "text", (column) => column.notNull().unique())
    .addColumn("public_key", "text", required)
    .addColumn("private_key", "text")
    .addColumn("created_at", "bigint", required)
    .execute();
};
