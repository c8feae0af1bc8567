import type { Mode, SessionInfo } from "fairdeal-client";

export const MODE_TITLES: Readonly<Record<Mode, string>> = {
  practice: "Practice",
  ranked: "Ranked",
  daily: "Daily",
  duel: "Live duel",
  "async-duel": "Anytime duel",
  private: "Private match",
  tournament: "Tournament",
};

const LOSSES = new Map([
  ["timeout", "Time ran out"],
  ["resigned", "You resigned"],
  ["deadlock", "No moves are left"],
  ["tray_full", "The tray is full"],
  ["action_limit", "That was the last move allowed"],
]);

const ABORTS = new Map([
  ["restored", "The server was restored from a backup during this game, so it does not count."],
  ["rules_withdrawn", "The server no longer has the rules that this game began under, so it does not count."],
  ["rules_failed", "A fault in the game's rules stopped this game, so it does not count."],
]);

const REFUSALS = new Map([
  ["undo.nothing", "There is nothing to undo."],
  ["undo.revealed", "That move revealed something, so it cannot be undone."],
  ["undo.booster", "Undo does not go back past a booster."],
  ["booster.none_owned", "You have none of that booster."],
  ["booster.limit_reached", "This game allows no more of that booster."],
  ["booster.no_effect", "That booster would not help now, so it is kept."],
]);

export function lossOf(reason: string): string {
  return LOSSES.get(reason) ?? "The game is over";
}

export function whyVoid(reason: string): string {
  return ABORTS.get(reason) ?? "The operator has ruled that this result does not count.";
}

export function refusalOf(code: string): string {
  return REFUSALS.get(code) ?? "The server did not accept that move, so it was taken back.";
}

/** Such as `Practice · Level 3` or `Ranked · draw 1`. */
export function termsOf({ mode, level, dealNumber, preset }: SessionInfo): string {
  if (dealNumber !== null) return `${MODE_TITLES[mode]} · Deal ${dealNumber}`;
  const deal = typeof level === "number" ? `Level ${level}` : (level ?? preset.replaceAll("-", " "));
  return `${MODE_TITLES[mode]} · ${deal}`;
}
