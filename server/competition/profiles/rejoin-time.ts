import type { Db } from "../../platform/database/store.ts";

/** From when a new account would gain a player nothing: no second try at a contest, and no walkout forgotten. */
export async function rejoinTime(db: Db, playerId: string): Promise<number> {
  const dailies = db
    .selectFrom("daily_attempts")
    .innerJoin("dailies", "dailies.id", "daily_id")
    .select(({ fn }) => fn.max<number | null>("ends_at").as("time"))
    .where("player_id", "=", playerId);
  const tournaments = db
    .selectFrom("tournament_entrants")
    .innerJoin("tournaments", "tournaments.id", "tournament_id")
    .select(({ fn }) => fn.max<number | null>("ends_at").as("time"))
    .where("player_id", "=", playerId);
  // Later than any cooldown's end. Waiting for that alone would let a player start the count again.
  const walkouts = db.selectFrom("walkouts").select("clear_at as time").where("player_id", "=", playerId);
  const rows = await dailies.unionAll(tournaments).unionAll(walkouts).execute();
  return Math.max(...rows.map(({ time }) => time ?? 0));
}
