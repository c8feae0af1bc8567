import canonicalize from "canonicalize";
import type { Game } from "../../../shared/contract/game.ts";
import { looseKey } from "../../../shared/levels/keys.ts";
import { parseLevel } from "../../../shared/levels/read-level.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Limit, Limits } from "../../platform/pacing/limits.ts";
import type { Deal } from "../sessions/deal.ts";

export const UNSIGNABLE = "a name in it has half of a surrogate pair, which is not Unicode text";

/** In bytes, per player. Each start stores its level: this is 400 of the largest real ones, or 10,000 of the usual. */
const STORAGE_QUOTA: Limit = {
  name: "own-levels",
  points: 8 * 2 ** 20,
  seconds: 86_400,
  message: "You have started 8 MiB of your own levels within a day. Other games can still be played.",
};

/** A receipt signs the level's canonical text. Without one, its session could never be settled. */
export function isSignable(level: unknown): boolean {
  try {
    return canonicalize(level) !== undefined;
  } catch {
    return false;
  }
}

/** A level that a player brings. It is valid but not solved, so it is unproven. */
export async function ownLevel(limits: Limits, playerId: string, game: Game, data: unknown): Promise<Deal> {
  const parsed = parseLevel(game, data);
  if (!parsed.ok || !isSignable(parsed.level)) {
    throw new ApiError("level.invalid", `The level is not valid: ${parsed.ok ? UNSIGNABLE : parsed.message}`);
  }
  await limits.spend(STORAGE_QUOTA, playerId, Buffer.byteLength(JSON.stringify(parsed.level)));
  const number = dealNumberIn(data as object, game);
  return { source: { level: parsed.level }, proven: false, par: null, difficulty: null, level: null, number };
}

/** Parsing spells a numbered deal out, and the number is lost. */
function dealNumberIn(data: object, { level: { shorthand } }: Game): number | undefined {
  if (shorthand === undefined) return undefined;
  const [, value] = Object.entries(data).find(([key]) => looseKey(key) === looseKey(shorthand)) ?? [];
  return Number.isSafeInteger(value) ? (value as number) : undefined;
}
