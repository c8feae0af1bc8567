import { sql } from "kysely";
import type { Migration } from "../migration.ts";

export const campaigns: Migration = async (db) => {
  const run = async (statement: string): Promise<void> => void (await sql.raw(statement).execute(db));
  await run("alter table sessions add pack text");
  await run("alter table sessions add level_id text");
  await run("alter table sessions add level_number integer");
  await run("alter table sessions add stars integer");
  await run("alter table sessions add offline integer not null default 0");
  await run("drop index sessions_one_ranked");
  await run(`create unique index sessions_one_ranked on sessions (player_id)
    where finished_at is null and mode <> 'practice' and mode <> 'campaign'`);
  await run(`create unique index sessions_one_in_pack on sessions (player_id, game, pack)
    where finished_at is null and pack is not null and offline = 0`);
  // Finds the win that takes a void one's place.
  await run(`create index sessions_level_wins on sessions (player_id, game, pack, level_id, id)
    where pack is not null and outcome = 'won' and status = 'accepted'`);

  await run(`create table level_progress (
    player_id text not null references players (id) on delete cascade,
    game text not null, pack text not null, level_id text not null,
    stars integer not null, score bigint not null, board_stars integer not null, board_at bigint not null,
    primary key (player_id, game, pack, level_id))`);
  await run("create index level_progress_level on level_progress (game, pack, level_id, player_id)");
  await run(`create table level_gains (
    session_id text not null references sessions (id), step integer not null,
    won integer not null, stars integer not null,
    primary key (session_id, step))`);
  await run(`create table pack_levels (
    game text not null, pack text not null, level_id text not null,
    number integer not null, title text not null, removed integer not null, recount integer not null,
    primary key (game, pack, level_id))`);

  // Ladders had no stars, so each win so far has the one that any win earns.
  await run(`insert into level_progress (player_id, game, pack, level_id, stars, score, board_stars, board_at)
    select player_id, game, '@ladder', cast(level as text), 1, score, 0, 0 from ladder_progress`);
  await run("drop table ladder_progress");
};
