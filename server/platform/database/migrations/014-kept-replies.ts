import { primary, required } from "../migration.ts";
import type { Migration } from "../migration.ts";

export const keptReplies: Migration = async ({ schema }) => {
  await schema
    .createTable("kept_replies")
    .addColumn("id", "text", primary)
    .addColumn("sealed", "text", required)
    .addColumn("kept_at", "bigint", required)
    .execute();
  await schema.createIndex("kept_replies_time").on("kept_replies").column("kept_at").execute();
};
