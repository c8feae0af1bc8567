import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const core: Migration = async ({ schema }) => {
  await schema
    .createTable("secrets")
    .addColumn("name", "text", primary)
    .addColumn("value", "text", required)
    .execute();
  await schema
    .createTable("jobs")
    .addColumn("name", "text", primary)
    .addColumn("due_at", "bigint", required)
    .execute();
};
