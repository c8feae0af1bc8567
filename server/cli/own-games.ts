import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Option } from "commander";
import { looseKey } from "../../shared/levels/keys.ts";
import { OWN_GAMES_VARIABLE, StartupError } from "../platform/settings.ts";
import { BUILT_IN_MODULES, loadGame } from "../play/catalogue/catalogue.ts";
import type { GameModule } from "../play/catalogue/catalogue.ts";

export interface OwnGamesFlag {
  readonly ownGames?: string;
}

export function ownGamesOption(): Option {
  return new Option(
    "--own-games <module>",
    "a module that exports a `game` or `solver` of your own, or a list of `games`",
  ).env(OWN_GAMES_VARIABLE);
}

function refusal(path: string, cause: string): StartupError {
  return new StartupError(`--own-games: ${path} ${cause}`);
}

async function gamesIn(path: string): Promise<GameModule[]> {
  const url = pathToFileURL(resolve(path));
  try {
    const { games = [url] } = (await import(url.href)) as { games?: readonly (GameModule | URL)[] };
    const modules = await Promise.all(games.map(loadGame));
    if (modules.every((module) => typeof module.game?.reduce === "function")) return modules;
  } catch (error) {
    throw refusal(path, `cannot be loaded: ${(error as Error).message}`);
  }
  throw refusal(path, "must export a `game`, a `solver`, or `games` as createServer takes them.");
}

/** A studio's games, as `createServer` takes them. */
export async function loadOwnGames({ ownGames }: OwnGamesFlag): Promise<readonly GameModule[]> {
  if (!ownGames) return [];
  const modules = await gamesIn(ownGames);
  const names = [...BUILT_IN_MODULES, ...modules].map(({ game }: GameModule) => game.name);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated !== undefined)
    throw refusal(ownGames, `has a game named "${repeated}", and that name is taken.`);
  return modules;
}

export async function loadAllGames(flags: OwnGamesFlag): Promise<readonly GameModule[]> {
  return [...BUILT_IN_MODULES, ...(await loadOwnGames(flags))];
}

export function moduleNamed(name: string, modules: readonly GameModule[]): GameModule {
  const module =
    modules.find(({ game }) => game.name === name) ??
    modules.find(({ game }) => looseKey(game.name) === looseKey(name));
  if (module !== undefined) return module;
  const names = modules.map(({ game }) => game.name).join(", ");
  throw new StartupError(
    `There is no game "${name}". Allowed choices are ${names}. --own-games loads yours.`,
  );
}
