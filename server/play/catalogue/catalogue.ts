import { extname } from "node:path";
import type { Game } from "../../../shared/contract/game.ts";
import type { Solver } from "../../../shared/contract/solver.ts";
import { atVersion, versionsOf } from "../../../shared/contract/versions.ts";
import { BUILT_IN_GAMES } from "../../../shared/games/registry.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { importSolver } from "./import-solver.ts";
import { defaultOffer } from "./offer.ts";
import type { Offer, OfferedGame, Pack, Variant } from "./offer.ts";

export type { Variant };

export interface GameModule {
  readonly game: Game;
  /**
   * A module that exports `solver`, or else `game` to have the default solver. It is named rather than passed
   * because worker threads load it.
   */
  readonly solver: URL;
}

export const BUILT_IN_MODULES: readonly GameModule[] = BUILT_IN_GAMES.map((game) => ({
  game,
  solver: new URL(`../../../shared/games/${game.name}/solver${extname(import.meta.url)}`, import.meta.url),
}));

export function loadSolver(module: Pick<GameModule, "solver">): Promise<Solver> {
  return importSolver(module.solver.href);
}

/** A studio's game, from the URL of a module that exports `game` or `solver`. */
export async function loadGame(source: GameModule | URL): Promise<GameModule> {
  return source instanceof URL ? { game: (await importSolver(source.href)).game, solver: source } : source;
}

/** The columns by which a session names its rules. */
export interface RulesName {
  readonly game: string;
  readonly rules_version: number;
}

export function rulesKey({ game, rules_version }: RulesName): string {
  return `${game}@${rules_version}`;
}

/**
 * The games that a server has the rules of, and what it offers of them just now. Whatever begins anew asks for
 * what is offered; whatever has begun asks by what it stored. Lookups throw the API's errors.
 */
export class Catalogue {
  readonly modules: readonly GameModule[];
  readonly #games: ReadonlyMap<string, Game>;
  readonly #followers: (() => void)[] = [];
  #offer: Offer;

  constructor(modules: readonly GameModule[]) {
    this.modules = modules;
    this.#games = new Map(modules.map(({ game }) => [game.name, game]));
    if (this.#games.size < modules.length) throw new Error("Two games have the same name.");
    this.#offer = defaultOffer([...this.#games.values()]);
  }

  get offer(): Offer {
    return this.#offer;
  }

  /** Puts a later revision in force. */
  adopt(offer: Offer): void {
    if (offer.revision <= this.#offer.revision) return;
    this.#offer = offer;
    for (const follow of this.#followers) follow();
  }

  onChange(follow: () => void): void {
    this.#followers.push(follow);
  }

  get names(): string[] {
    return [...this.#games.keys()];
  }

  /** Whether or not it is offered. */
  game(name: string): Game {
    return this.#games.get(name) ?? this.offered(name).game;
  }

  offered(name: string): OfferedGame {
    const { games } = this.#offer;
    const offered = games.get(name);
    if (!offered) throw new ApiError("game.unknown", `There is no game "${name}".${tryOneOf(games)}`);
    return offered;
  }

  pack(gameName: string, name: string): Pack {
    const { packs } = this.offered(gameName);
    const pack = packs.get(name);
    if (!pack) throw new ApiError("pack.unknown", `${gameName} has no pack "${name}".${tryOneOf(packs)}`);
    return pack;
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

  /** The edition in force of a preset that is offered. */
  variant(gameName: string, name?: string): Variant {
    const { presets, defaultPreset } = this.offered(gameName);
    const variant = presets.get(name ?? defaultPreset ?? "");
    if (variant !== undefined) return variant;
    const lacks = name === undefined ? "presets" : `preset "${name}"`;
    throw new ApiError("preset.unknown", `${gameName} has no ${lacks}.${tryOneOf(presets)}`);
  }

  /** As `variant`, for every mode but practice. */
  rankedVariant(gameName: string, name?: string): Variant {
    const variant = this.variant(gameName, name);
    if (variant.rankedSeconds === null) throw new ApiError("preset.practice_only");
    return variant;
  }

  /** The edition that a stored match, day or tournament names, though it may have been retired since. */
  storedVariant({ game, preset }: { readonly game: string; readonly preset: string }): Variant {
    const variant = this.editionsOf(game).find((each) => each.preset === preset);
    if (variant === undefined) throw new ApiError("preset.unknown", `${game} has no preset "${preset}".`);
    return variant;
  }

  /** Those on which nothing new may begin. */
  get retiredEditions(): Variant[] {
    const { games, editions } = this.#offer;
    return editions.filter(
      ({ game, name, edition }) => games.get(game.name)?.presets.get(name)?.edition !== edition,
    );
  }

  editionsOf(gameName: string): Variant[] {
    const game = this.game(gameName);
    return this.#offer.editions.filter((variant) => variant.game === game);
  }

  /** Whose boards to read: the edition that is asked for, or else the one in force, or else the last ranked one. */
  boardVariant(gameName: string, choice: EditionChoice = {}): Variant {
    const offered = this.#offer.games.get(gameName);
    const name = choice.preset ?? offered?.defaultPreset ?? this.game(gameName).defaultPreset;
    const editions = this.editionsOf(gameName).filter(
      (each) => each.name === name && each.edition === (choice.edition ?? each.edition),
    );
    const ranked = editions.filter(({ rankedSeconds }) => rankedSeconds !== null);
    const variant =
      ranked.find(({ edition }) => edition === offered?.presets.get(name)?.edition) ?? ranked.at(-1);
    if (variant !== undefined) return variant;
    if (editions.length > 0) throw new ApiError("preset.practice_only");
    const lacks = choice.edition === undefined ? "" : `edition ${choice.edition} of a `;
    const message = `${gameName} has no ${lacks}preset "${name}".${tryOneOf(offered?.presets ?? new Map())}`;
    throw new ApiError("preset.unknown", message);
  }
}

interface EditionChoice {
  readonly preset?: string | undefined;
  readonly edition?: number | undefined;
}

function tryOneOf(known: ReadonlyMap<string, unknown>): string {
  return known.size === 0 ? "" : ` Try ${[...known.keys()].join(", ")}.`;
}
