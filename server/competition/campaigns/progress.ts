import { sql } from "kysely";
import type { Wins } from "../../../shared/levels/unlocking.ts";
import { greatest } from "../../platform/database/dialect.ts";
import { isOneOf } from "../../platform/database/lists.ts";
import type { Db } from "../../platform/database/store.ts";
import type { LedgerEntry } from "../../play/results/ledger.ts";
import type { FinishedRow } from "../../play/sessions/row.ts";
import type { LevelKey, PackKey, ProgressRow } from "./tables.ts";

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
export const IS_LEVEL_WIN = sql<boolean>`pack is not null and outcome = 'won' and status = 'accepted'`;

type Win = Pick<FinishedRow, "stars" | "score" | "offline" | "finished_at">;

export function levelKeyOf({ player_id, game, pack, level_id }: FinishedRow): LevelKey {
  return { player_id, game, pack: pack!, level_id: level_id! };
}

export function keyText({ player_id, game, pack, level_id = "" }: PackKey & Partial<LevelKey>): string {
  return `${player_id} ${game} ${pack} ${level_id}`;
}

export async function readWins(db: Db, key: PackKey): Promise<Wins> {
  const rows = await db
    .selectFrom("level_progress")
    .select(["level_id", "stars", "score"])
    .where((eb) => eb.and(key))
    .execute();
  return new Map(rows.map((row) => [row.level_id, row]));
}

function withWin(key: LevelKey, best: ProgressRow | undefined, win: Win): ProgressRow {
  const stars = win.stars ?? 1;
  const { board_stars = 0, board_at = 0 } = best ?? {};
  const counts = !win.offline && (stars - board_stars || board_at - win.finished_at) > 0;
  return {
    ...key,
    stars: Math.max(stars, best?.stars ?? 0),
    score: Math.max(win.score, best?.score ?? -Infinity),
    board_stars: counts ? stars : board_stars,
    board_at: counts ? win.finished_at : board_at,
  };
}

/** From the wins that stand. */
async function bestOf(db: Db, key: LevelKey): Promise<ProgressRow | undefined> {
  const wins = await db
    .selectFrom("sessions")
    .select(["stars", "offline"])
    .select([sql<number>`max(score)`.as("score"), sql<number>`min(finished_at)`.as("finished_at")])
    .where((eb) => eb.and(key))
    .where(IS_LEVEL_WIN)
    .groupBy(["stars", "offline"])
    .execute();
  return wins.reduce<ProgressRow | undefined>((best, win) => withWin(key, best, win), undefined);
}

/** Follows new statuses of campaign wins, and notes what each has changed. The caller holds their players. */
export async function recordProgress(db: Db, entries: readonly LedgerEntry[]): Promise<void> {
  const keys = new Map(entries.map(({ row }) => [keyText(levelKeyOf(row)), levelKeyOf(row)]));
  const ofLevels = isOneOf([...keys.values()]);
  const stored = await db.selectFrom("level_progress").selectAll().where(ofLevels).execute();
  const bests = new Map<string, ProgressRow | undefined>(stored.map((row) => [keyText(row), row]));
  const derived = new Set<string>();
  const gains = [];
  for (const { row, previousStatus } of entries) {
    const key = levelKeyOf(row);
    const name = keyText(key);
    const before = bests.get(name);
    if (row.status === "accepted") bests.set(name, withWin(key, before, row));
    else if (previousStatus === "accepted" && !derived.has(name)) {
      bests.set(name, await bestOf(db, key));
      derived.add(name);
    }
    const after = bests.get(name);
    gains.push({
      session_id: row.id,
      step: sql<number>`(select count(*) + 1 from level_gains where session_id = ${row.id})`,
      won: Number(after !== undefined) - Number(before !== undefined),
      stars: (after?.stars ?? 0) - (before?.stars ?? 0),
    });
  }
  await db.insertInto("level_gains").values(gains).execute();
  if (stored.length > 0) await db.deleteFrom("level_progress").where(ofLevels).execute();
  const rows = [...bests.values()].filter((row) => row !== undefined);
  if (rows.length > 0) await db.insertInto("level_progress").values(rows).execute();
}

/** Practice is never corrected and counts on no board, so a win only ever raises the row, and needs no lock. */
export async function recordPracticeWin(db: Db, key: LevelKey, win: Win): Promise<void> {
  const higher = (column: "stars" | "score"): ReturnType<typeof greatest> =>
    greatest(db, sql.ref(`level_progress.${column}`), sql.ref(`excluded.${column}`));
  await db
    .insertInto("level_progress")
    .values({ ...withWin(key, undefined, win), board_stars: 0, board_at: 0 })
    .onConflict((conflict) =>
      conflict
        .columns(["player_id", "game", "pack", "level_id"])
        .doUpdateSet({ stars: higher("stars"), score: higher("score") }),
    )
    .execute();
}

/** Progress in campaigns stays, as anonymous as the results and boards that go with it. */
export async function forgetPracticeProgress(db: Db, playerId: string): Promise<void> {
  await db
    .deleteFrom("level_progress")
    .where("player_id", "=", playerId)
    .where("pack", "like", "@%")
    .execute();
}
