import { sql } from "kysely";
import type { Migration } from "../migration.ts";

/** What can pass 32 bits: times, a studio's scores, and the counts of claims. SQLite's integers have 64. */
const WIDENED = {
  sessions: ["elapsed_ms", "time_limit_ms", "score", "owner"],
  ladder_progress: ["score"],
  tournament_rounds: ["score"],
  nodes: ["epoch"],
  takeovers: ["epoch", "owner"],
};

export const terms: Migration = async (db, dialect) => {
  const run = async (statement: string): Promise<void> => void (await sql.raw(statement).execute(db));
  if (dialect === "postgres") {
    for (const [table, columns] of Object.entries(WIDENED))
      await run(`alter table ${table} ${columns.map((column) => `alter ${column} type bigint`).join(", ")}`);
  }
  await run("alter table sessions add scoring integer not null default 1");
  await run("alter table sessions add skew_ms bigint not null default 0");
  await run("alter table nodes add skew_ms bigint not null default 0");
  await run("alter table nodes add rules text not null default ''");

  // A refund used to move a session's start, and the results so far were signed that way.
  await run(`update sessions set started_at = started_at + refunded_ms, refunded_ms = 0
    where finished_at is not null and refunded_ms > 0`);
  // They are counted up to a start, and are worked out again when they are next read.
  await run("delete from tallies");

  await run("alter table dailies add phase text not null default 'open'");
  await run("update dailies set phase = 'published' where opens_at <= (select max(heartbeat) from nodes)");
  await run(
    "update sessions set opens_at = null where contest_id in (select id from dailies where phase = 'open')",
  );
  await run("create index dailies_unpublished on dailies (opens_at) where phase <> 'published'");
  await run("create index sessions_sealed on sessions (contest_id, opens_at) where opens_at is null");

  await run("drop index sessions_node");
  await run(`create index sessions_refundable on sessions (node)
    where finished_at is null and deadline is not null and (hosted = 1 or mode <> 'practice')`);
};
