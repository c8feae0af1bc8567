import type { SessionRow } from "../sessions/tables.ts";

type Effort = Pick<SessionRow, "outcome" | "reason" | "moves" | "elapsed_ms">;

/** Fewer moves than this are a look at the deal, not a try. */
const FEWEST_MOVES_OF_A_TRY = 10;
/** Time enough to leaf through what a deal shows at no risk. */
const GLANCE_MS = 20_000;
/** Only by not looking can a game be lost on the table this soon. */
const CARELESS_MS = 4000;

/** Resigned early, or left to the clock with hardly a move. */
export function isWalkout({ reason, moves, elapsed_ms }: Effort): boolean {
  if (reason === "resigned" && elapsed_ms! < GLANCE_MS) return true;
  return (reason === "resigned" || reason === "timeout") && moves! < FEWEST_MOVES_OF_A_TRY;
}

export function isThrown(effort: Effort): boolean {
  return isWalkout(effort) || (effort.outcome === "lost" && effort.elapsed_ms! < CARELESS_MS);
}
