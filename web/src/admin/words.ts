import type { Mode } from "fairdeal-client";
import type { FindingKind } from "fairdeal-client/operator";
import { findGame, knownOffer, variantTitle } from "../games/offer.ts";
import type { Variant } from "../games/offer.ts";
import { MODE_TITLES } from "../play/words.ts";

export const FINDING_TITLES: Readonly<Record<FindingKind, string>> = {
  impossible_pace: "Impossible pace",
  unlikely_play: "Unlikely for a person",
  unproven_outlier: "A new account's outlier",
  scouted_daily: "A scouted daily",
  unusual_play: "Unusual play",
  appeal: "Asks for a review",
  even_rhythm: "Even rhythm",
  no_thought: "No pause to think",
  too_lucky: "Too lucky",
  par_too_often: "Par too often",
  win_trading: "Trading wins",
  deliberate_losing: "Losing on purpose",
  daily_scouting: "Scouting the daily",
  reported: "Reported",
};

/** Such as `Klondike, Draw one`, or with a mode `Klondike, Draw one · Daily`. */
export function gameOf(of: Variant & { mode?: Mode }): string {
  const variant = `${findGame(of.game).title}, ${variantTitle(knownOffer(), of)}`;
  return of.mode === undefined ? variant : `${variant} · ${MODE_TITLES[of.mode]}`;
}
