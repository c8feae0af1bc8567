import type { Game } from "../contract/game.ts";
import { seededRandom } from "../contract/random.ts";
import type { GameTypes, Position } from "../contract/rules.ts";

/** All that is needed to lay a deal out again. A seed is 64 hex digits. */
export type DealSource = { readonly seed: string; readonly config: unknown } | { readonly level: unknown };

/** The seed that a session is committed to. Only a session on a level that the first release stored has none. */
export function committedSeed(source: DealSource, ownSeed: string | undefined): string | undefined {
  return ownSeed ?? ("seed" in source ? source.seed : undefined);
}

/** Throws if the config or the level does not fit the game's schema. */
export function layOut<T extends GameTypes>(game: Game<T>, source: DealSource): Position<T> {
  return "seed" in source
    ? game.deal(game.configSchema.parse(source.config), seededRandom(source.seed))
    : game.level.toPosition(game.level.schema.parse(source.level));
}
