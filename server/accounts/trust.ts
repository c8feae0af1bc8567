import { rowsOf } from "../platform/database/hot-query.ts";
import type { HotQuery } from "../platform/database/hot-query.ts";
import type { Db, Tx } from "../platform/database/store.ts";

/** What a contest asks of those who enter it. */
export interface EntryRequirements {
  readonly established: boolean;
  /** A claim that the studio's JWT must carry with the value `true`. */
  readonly claim: string | null;
}

/** Players under a hold are paired only with each other. */
export async function setUnderHold({ db }: Tx, playerId: string, held: boolean): Promise<void> {
  await db
    .updateTable("players")
    .set({ under_hold: Number(held) })
    .where("id", "=", playerId)
    .execute();
}

export async function markEstablished({ db }: Tx, playerId: string, at: number): Promise<void> {
  await db.updateTable("players").set({ established_at: at }).where("id", "=", playerId).execute();
}

const established: HotQuery<{ ids: string[] }, { id: string }> = (db, { ids }) =>
  db.selectFrom("players").select("id").where("id", "in", ids).where("established_at", "is not", null);

export async function establishedAmong(db: Db, playerIds: readonly string[]): Promise<Set<string>> {
  if (playerIds.length === 0) return new Set();
  const rows = await rowsOf(db, established, { ids: [...new Set(playerIds)] });
  return new Set(rows.map(({ id }) => id));
}
