import type { Match, Standing } from "fairdeal-client";
import { useLayoutEffect, useState } from "preact/hooks";

/** A match's standings, redrawing whenever they or the match change. */
export function useStandings(match: Match): readonly Standing[] {
  const [, redraw] = useState<unknown>();
  useLayoutEffect(() => match.on("standings", redraw), [match]);
  return match.standings;
}

/** Where a player is, in a word or two. */
export function progressText({ result, progress, connected }: Standing): string {
  if (result) return result.outcome === "won" ? "Solved" : result.reason === "resigned" ? "Resigned" : "Out";
  return connected ? `${Math.round(progress * 100)}%` : "Away";
}
