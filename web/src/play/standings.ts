import type { Match, MatchPlayer, Standing } from "fairdeal-client";
import { useLayoutEffect, useState } from "preact/hooks";
import { formatPercent } from "../design/format.ts";
import { t } from "../language/text.ts";

/** A match's standings, redrawing whenever they or the match change. */
export function useStandings(match: Match): readonly Standing[] {
  const [, redraw] = useState<unknown>();
  useLayoutEffect(() => match.on("standings", redraw), [match]);
  return match.standings;
}

/** Where a player is, in a word or two. */
export function progressText({ result, progress, connected }: Standing): string {
  if (result?.status === "held") return t("Under review");
  if (result?.status === "void") return t("Void");
  if (result)
    return result.outcome === "won" ? t("Solved") : result.reason === "resigned" ? t("Resigned") : t("Out");
  return connected ? formatPercent(progress) : t("Away");
}

/** Whether a player's place depends on a held result: their own, or one that is at least as good. */
export function awaitsReview({ result }: MatchPlayer, players: readonly MatchPlayer[]): boolean {
  if (result === null || result.status === "void") return false;
  return players.some((other) => other.result?.status === "held" && other.result.score >= result.score);
}
