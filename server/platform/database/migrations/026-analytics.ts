import { sql } from "kysely";
import type { Migration } from "../migration.ts";

export const analytics: Migration = async (db) => {
  const run = async (statement: string): Promise<void> => void (await sql.raw(statement).execute(db));
  // Every earlier session starts out uncounted, so a running server works through its history.
  await run("alter table sessions add counted integer not null default 0");
  await run(`create index sessions_uncounted on sessions (started_at)
    where (counted = 0 or (counted = 1 and finished_at is not null))`);
  await run(`create index sessions_level_attempts on sessions (player_id, game, pack, level_id, started_at)
    where pack is not null`);
  await run(`create table analytics (
    series text not null, day text not null, item text not null, tally text not null,
    primary key (series, day, item))`);
};
