import type { Game } from "./game.ts";
import type { Rules } from "./rules.ts";

/** A whole game, or the rules alone, which is all that a client needs. */
type Versioned = Rules & Partial<Game>;

/** What decides whether a deal can be won, and in how many moves. */
const PLAY = ["configSchema", "deal", "actionSchema", "reduce", "outcome", "timeLimitSeconds"] as const;

function playAlike(a: Versioned, b: Versioned): boolean {
  return PLAY.every((member) => a[member] === b[member]);
}

/** Today's rules of a game, and the earlier ones that it keeps. */
export function versionsOf<Kept extends Versioned>(rules: Kept): Kept[] {
  // A game that is spread from another brings that one's list along. It holds only if no rule was changed.
  const isOwn = (earlier: Game): boolean =>
    earlier.name === rules.name || (playAlike(earlier, rules) && earlier.score === rules.score);
  const kept = rules.earlierVersions?.filter(
    (each) => each.rulesVersion !== rules.rulesVersion && isOwn(each),
  );
  return [rules, ...((kept ?? []) as Versioned[] as Kept[])];
}

/** The rules that a session or a replay names, if the game has kept them. */
export function atVersion<Kept extends Versioned>(rules: Kept, version: number): Kept | undefined {
  return versionsOf(rules).find(({ rulesVersion }) => rulesVersion === version);
}

/** The versions that deal and play as today's does, so that its solver and its proven deals serve them too. */
export function versionsPlayedAlike(game: Game): number[] {
  return versionsOf(game)
    .filter((version) => playAlike(version, game))
    .map(({ rulesVersion }) => rulesVersion);
}
