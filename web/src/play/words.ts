import type { Mode, SessionInfo } from "fairdeal-client";
import { knownOffer, variantTitle } from "../games/offer.ts";
import { t } from "../language/text.ts";

export const MODE_TITLES: Readonly<Record<Mode, string>> = {
  practice: t("Practice"),
  ranked: t("Ranked"),
  daily: t("Daily"),
  duel: t("Live duel"),
  "async-duel": t("Anytime duel"),
  private: t("Private match"),
  tournament: t("Tournament"),
  campaign: t("Campaign"),
};

const LOSSES = new Map([
  ["timeout", t("Time ran out")],
  ["resigned", t("You resigned")],
  ["deadlock", t("No moves are left")],
  ["tray_full", t("The tray is full")],
  ["action_limit", t("That was the last move allowed")],
]);

const ABORTS = new Map([
  ["restored", t("The server was restored from a backup during this game, so it does not count.")],
  [
    "rules_withdrawn",
    t("The server no longer has the rules that this game began under, so it does not count."),
  ],
  ["rules_failed", t("A fault in the game's rules stopped this game, so it does not count.")],
]);

const REFUSALS = new Map([
  ["undo.nothing", t("There is nothing to undo.")],
  ["undo.revealed", t("That move revealed something, so it cannot be undone.")],
  ["undo.booster", t("Undo does not go back past a booster.")],
  ["booster.none_owned", t("You have none of that booster.")],
  ["booster.limit_reached", t("This game allows no more of that booster.")],
  ["booster.no_effect", t("That booster would not help now, so it is kept.")],
]);

export function lossOf(reason: string): string {
  return LOSSES.get(reason) ?? t("The game is over");
}

export function whyVoid(reason: string): string {
  return ABORTS.get(reason) ?? t("The operator has ruled that this result does not count.");
}

export function refusalOf(code: string): string {
  return REFUSALS.get(code) ?? t("The server did not accept that move, so it was taken back.");
}

/** Such as `Practice · Level 3`, `Ranked · Draw one` or `First steps · Level 2`. */
export function termsOf(info: SessionInfo): string {
  const { mode, level, dealNumber, pack } = info;
  if (dealNumber !== null) return `${MODE_TITLES[mode]} · ${t("Deal {number}", { number: dealNumber })}`;
  if (info.ownLevel) return `${MODE_TITLES[mode]} · ${t("Your own level")}`;
  const variant = variantTitle(knownOffer(), info);
  const deal = typeof level === "number" ? t("Level {level}", { level }) : (level ?? variant);
  return `${pack === null ? MODE_TITLES[mode] : variant} · ${deal}`;
}
