import { extname } from "node:path";
import type { Game, Preset } from "../shared/game.ts";
import { BUILT_IN_GAMES } from "../shared/games/registry.ts";
import type { Solver } from "../shared/solver.ts";
import { ApiError } from "./http/api-error.ts";

export interface GameModule {
  readonly game: Game;
  /** A module that exports `solver`. It is named rather than passed because worker threads load it. */
  readonly solver: URL;
}

export const BUILT_IN_MODULES: readonly GameModule[] = BUILT_IN_GAMES.map((game) => ({
  game,
  solver: new URL(`../shared/games/${game.name}/solver${extname(import.meta.url)}`, import.meta.url),
}));

export async function loadSolver(module: Pick<GameModule, "solver">): Promise<Solver> {
  const { solver } = (await import(module.solver.href)) as { solver: Solver };
  return solver;
}

/** A game and one of its presets: what boards, ratings and the deal pool are kept by. */
export interface Variant extends Preset<unknown> {
  readonly game: Game;
  readonly preset: string;
}

/** The games that one server hosts. Its lookups throw the API's errors. */
export class Catalogue {
  readonly modules: readonly GameModule[];
  readonly #games: ReadonlyMap<string, Game>;

  constructor(modules: readonly GameModule[]) {
    this.modules = modules;
    this.#games = new Map(modules.map(({ game }) => [game.name, game]));
    if (this.#games.size < modules.length) throw new Error("Two games have the same name.");
  }

  get names(): string[] {
    return [...this.#games.keys()];
  }

  game(name: string): Game {
    const game = this.#games.get(name);
    if (!game)
      throw new ApiError("game.unknown", `There is no game "${name}". Try ${this.names.join(", ")}.`);
    return game;
  }

  variant(gameName: string, presetName?: string): Variant {
    const game = this.game(gameName);
    const preset = presetName ?? game.defaultPreset;
    if (!Object.hasOwn(game.presets, preset)) {
      const known = Object.keys(game.presets).join(", ");
      throw new ApiError("preset.unknown", `${game.name} has no preset "${preset}". Try ${known}.`);
    }
    return { ...game.presets[preset]!, game, preset };
  }

  /** As `variant`, for every mode but practice. */
  rankedVariant(gameName: string, presetName?: string): Variant {
    const variant = this.variant(gameName, presetName);
    if (variant.rankedSeconds === null) throw new ApiError("preset.practice_only");
    return variant;
  }
}
