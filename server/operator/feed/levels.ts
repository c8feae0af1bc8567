import { sql } from "kysely";
import type { LevelNews } from "../../../shared/protocol/campaigns.ts";
import type { Db } from "../../platform/database/store.ts";

/** Which of its session's entries a row of the ledger is. */
const STEP = sql`(select count(*) from ledger as earlier
  where earlier.session_id = ledger.session_id and earlier.entry <= ledger.entry)`;

/** What the feed says of campaign results beside the usual, by their entries in the ledger. */
export async function levelNewsOf(db: Db, entries: readonly number[]): Promise<Map<number, LevelNews>> {
  if (entries.length === 0) return new Map();
  const rows = await db
    .selectFrom("ledger")
    .innerJoin("sessions", "sessions.id", "ledger.session_id")
    .leftJoin("level_gains as gains", (join) =>
      join.onRef("gains.session_id", "=", "sessions.id").on("gains.step", "=", STEP.$castTo<number>()),
    )
    .select(["entry", "pack", "level_number", "level_id", "offline", "sessions.stars"])
    .select(["gains.won", "gains.stars as gained"])
    .where("entry", "in", entries)
    .execute();
  return new Map(
    rows.map((row) => [
      row.entry!,
      {
        pack: row.pack!,
        level: row.level_number!,
        levelId: row.level_id!,
        stars: row.stars!,
        firstWin: Boolean(row.won),
        starsGained: row.gained ?? 0,
        offline: row.offline === 1,
      },
    ]),
  );
}
