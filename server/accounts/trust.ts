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

export async function establishedAmong(db: Db, playerIds: readonly string[]): Promise<Set<string>> {
  if (playerIds.length === 0) return new Set();
  const rows = await db
    .selectFrom("players")
    .select("id")
    .where("id", "in", [...new Set(playerIds)])
    .where("established_at", "is not", null)
    .execute();
  return new Set(rows.map(({ id }) => id));
}
