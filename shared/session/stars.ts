import type { StarThresholds } from "../protocol/catalogue.ts";
import type { SessionState } from "./session.ts";

type Played = Pick<SessionState, "ending" | "moves" | "undos" | "at">;

/** 0 for a loss, and 1 to 3 for a win. Offline only moves can earn more than one, since a score depends on time. */
export function starsOf(
  { by, two, three }: StarThresholds,
  { ending, moves, undos, at }: Played,
  score: number,
  offline = false,
): number {
  if (ending?.outcome !== "won") return 0;
  if (offline && by !== "moves") return 1;
  // A move that was undone still counts, or a player could try every line and keep the shortest.
  const meets = (threshold: number): boolean =>
    by === "score" ? score >= threshold : (by === "moves" ? moves + undos : at / 1000) <= threshold;
  return meets(three) ? 3 : meets(two) ? 2 : 1;
}
