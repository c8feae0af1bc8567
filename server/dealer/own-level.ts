import canonicalize from "canonicalize";
import type { Game } from "../../shared/game.ts";
import { looseKey } from "../../shared/keys.ts";
import { parseLevel } from "../../shared/level.ts";
import { ApiError } from "../http/api-error.ts";
import type { Deal } from "../sessions/deal.ts";

export const UNSIGNABLE = "a name in it has half of a surrogate pair, which is not Unicode text";

/** A receipt signs the level's canonical text. Without one, its session could never be settled. */
export function isSignable(level: unknown): boolean {
  try {
    return canonicalize(level) !== undefined;
  } catch {
    return false;
  }
}

/** A level that a player brings. It is valid but not solved, so it is unproven. */
export function ownLevel(game: Game, data: unknown): Deal {
  const parsed = parseLevel(game, data);
  if (!parsed.ok || !isSignable(parsed.level)) {
    throw new ApiError("level.invalid", `The level is not valid: ${parsed.ok ? UNSIGNABLE : parsed.message}`);
  }
  const number = dealNumberIn(data as object, game);
  return { source: { level: parsed.level }, proven: false, par: null, difficulty: null, level: null, number };
}

/** Parsing spells a numbered deal out, and the number is lost. */
function dealNumberIn(data: object, { level: { shorthand } }: Game): number | undefined {
  if (shorthand === undefined) return undefined;
  const [, value] = Object.entries(data).find(([key]) => looseKey(key) === looseKey(shorthand)) ?? [];
  return Number.isSafeInteger(value) ? (value as number) : undefined;
}
