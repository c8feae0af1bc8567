import { isAborted } from "../../shared/session/session.ts";
import type { SessionRow } from "../play/sessions/tables.ts";

type Effort = Pick<SessionRow, "outcome" | "reason" | "moves" | "elapsed_ms">;

/** Fewer moves than this are a look at the deal, not a try. */
const FEWEST_MOVES_OF_A_TRY = 10;
/** Time enough to leaf through what a deal shows at no risk. */
const GLANCE_MS = 20_000;
/** Only by not looking can a game be lost on the table this soon. */
const CARELESS_MS = 4000;

/** Lost with no real try, however it ended. It costs little, so a weak player's quick loss may count. */
export function isWalkout(effort: Effort): boolean {
  return isThrown(effort) || (effort.outcome === "lost" && effort.moves! < FEWEST_MOVES_OF_A_TRY);
}

/** Lost by choice: resigned early, left to the clock with hardly a move, or lost without looking. */
export function isThrown({ outcome, reason, moves, elapsed_ms }: Effort): boolean {
  if (isAborted({ reason })) return false;
  if (reason === "resigned" && elapsed_ms! < GLANCE_MS) return true;
  if ((reason === "resigned" || reason === "timeout") && moves! < FEWEST_MOVES_OF_A_TRY) return true;
  return outcome === "lost" && elapsed_ms! < CARELESS_MS;
}
