import type { PackProgress, PackTotals } from "../protocol/campaigns.ts";
import type { LevelInfo, PackSummary } from "../protocol/catalogue.ts";

/** As much of a pack as decides what is open. */
export interface PackOrder extends Pick<PackSummary, "name" | "unlock" | "requires"> {
  readonly levels: readonly Pick<LevelInfo, "id" | "number">[];
}

/** A player's best on each level of a pack that they have won, by the level's id. */
export type Wins = ReadonlyMap<string, { readonly stars: number; readonly score: number | null }>;

type Earned = Pick<PackTotals, "levelCount" | "won" | "stars">;

export function earnedIn({ levels }: Pick<PackOrder, "levels">, wins: Wins): Earned {
  const won = levels.flatMap(({ id }) => wins.get(id) ?? []);
  return {
    levelCount: levels.length,
    won: won.length,
    stars: won.reduce((sum, { stars }) => sum + stars, 0),
  };
}

/** `earned` is what the player has in the pack that `requires` names. */
export function isMet({ stars }: NonNullable<PackOrder["requires"]>, earned: Earned): boolean {
  return stars === undefined ? earned.won >= earned.levelCount : earned.stars >= stars;
}

/**
 * A level that is won stays open, and so does a pack with a win in it. So no publication shuts a player out of
 * what they have played.
 */
export function progressIn(
  pack: PackOrder,
  wins: Wins,
  requirementMet: boolean,
  openSessionId: string | null,
): PackProgress {
  const unlocked = requirementMet || wins.size > 0;
  const levels = pack.levels.map(({ id, number }, index) => {
    const win = wins.get(id);
    const reached = pack.unlock === "all" || index === 0 || wins.has(pack.levels[index - 1]!.id);
    return {
      number,
      id,
      unlocked: win !== undefined || (unlocked && reached),
      stars: win?.stars ?? 0,
      bestScore: win?.score ?? null,
    };
  });
  const next = levels.find(({ stars }) => stars === 0)?.number ?? levels.length;
  return { pack: pack.name, unlocked, ...earnedIn(pack, wins), next, openSessionId, levels };
}
