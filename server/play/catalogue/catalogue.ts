import { extname } from "node:path";
import type { Game, Preset } from "../../../shared/contract/game.ts";
import type { Solver } from "../../../shared/contract/solver.ts";
import { atVersion, versionsOf } from "../../../shared/contract/versions.ts";
import { BUILT_IN_GAMES } from "../../../shared/games/registry.ts";
import { ApiError } from "../../platform/http/api-error.ts";

export interface GameModule {
  readonly game: Game;
  /** A module that exports `solver`. It is named rather than passed because worker threads load it. */
  readonly solver: URL;
}

export const BUILT_IN_MODULES: readonly GameModule[] = BUILT_IN_GAMES.map((game) => ({
  game,
  solver: new URL(`../../../shared/games/${game.name}/solver${extname(import.meta.url)}`, import.meta.url),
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

/** The columns by which a session names its rules. */
export interface RulesName {
  readonly game: string;
  readonly rules_version: number;
}

export function rulesKey({ game, rules_version }: RulesName): string {
  return `${game}@${rules_version}`;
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

  /** The key of each version of each game. */
  get rulesKeys(): string[] {
    return this.modules.flatMap(({ game }) =>
      versionsOf(game).map(({ rulesVersion }) => rulesKey({ game: game.name, rules_version: rulesVersion })),
    );
  }

  findRules({ game, rules_version }: RulesName): Game | undefined {
    const latest = this.#games.get(game);
    return latest && atVersion(latest, rules_version);
  }

  /** The rules that a session began under, which may not be today's. */
  rulesOf(session: RulesName): Game {
    const rules = this.findRules(session);
    if (rules === undefined) throw new ApiError("rules.withdrawn");
    return rules;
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
