import { MODES } from "../../shared/protocol/modes.ts";
import type { Db } from "../platform/database/store.ts";
import type { FinishedRow } from "../play/sessions/row.ts";
import { deliberateLosing, winTrading } from "./duel-checks.ts";
import { isThrown } from "./effort.ts";
import { duelsOf, leadsTheDay, neighbouringVisits, visitOf } from "./history.ts";
import type { Charge } from "./reviews.ts";
import { dailyScouting, scoutsBefore } from "./scouting.ts";
import { stakeOf } from "./stake.ts";

/** What a result shows when it is set beside those of other players. */
export async function contestCharges(db: Db, row: FinishedRow): Promise<Charge[]> {
  if (MODES[row.mode].board === "daily" && row.outcome === "won") {
    const own = visitOf(row, false);
    const scouts = scoutsBefore(own, await neighbouringVisits(db, row));
    const suspicion = scouts.length > 0 && dailyScouting(own, scouts, await leadsTheDay(db, row));
    return suspicion
      ? [{ ...suspicion, playerId: row.player_id, subject: row.contest_id!, stake: stakeOf(row, null) }]
      : [];
  }
  if (!MODES[row.mode].rated) return [];
  const sides = await db
    .selectFrom("sessions")
    .select(["player_id", "outcome", "reason", "moves", "elapsed_ms"])
    .where("contest_id", "=", row.contest_id)
    .where("finished_at", "is not", null)
    .execute();
  if (sides.length < 2) return [];
  const charges: Charge[] = [];
  for (const { player_id: playerId } of sides.filter(isThrown)) {
    const opponentId = sides.find(({ player_id }) => player_id !== playerId)!.player_id;
    const duels = await duelsOf(db, playerId);
    const losing = deliberateLosing(duels);
    if (losing) charges.push({ ...losing, playerId, subject: "duels" });
    const trading = winTrading(duels, opponentId);
    if (trading)
      charges.push(
        { ...trading, playerId, subject: opponentId },
        { ...trading, playerId: opponentId, subject: playerId },
      );
  }
  return charges;
}
