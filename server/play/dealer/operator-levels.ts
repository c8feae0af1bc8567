import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Game } from "../../../shared/contract/game.ts";
import { MAX_UNTIDY_LENGTH } from "../../../shared/levels/tidy-name.ts";
import type { GameInfo } from "../../../shared/protocol/dealer.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { StartupError } from "../../platform/settings.ts";
import type { GameCore } from "../core.ts";
import { starsByPar } from "../publishing/stars.ts";
import type { Deal } from "../sessions/deal.ts";
import { readLevelFile } from "./level-file.ts";
import { isSignable, UNSIGNABLE } from "./own-level.ts";
import type { Workers } from "./workers.ts";

interface Level {
  readonly game: Game;
  readonly deal: Deal;
  readonly info: GameInfo["levels"][number];
}

/** As long as `fairdeal check` gives a level, so that what it passes is accepted here. */
const SOLVE_MS = 10_000;
/** Keeps the start and the list of games short. */
const MAX_FILES = 2000;
/** Editors and macOS leave hidden files beside the real ones. */
const LEVEL_FILE = /^([^.].*)\.json$/i;

/** The same name, however a file system or a player spells it. No file has a name too long to tidy. */
function tidy(name: string): string {
  return name.length > MAX_UNTIDY_LENGTH ? name : name.trim().toLowerCase().normalize();
}

/** The level files of `settings.levels`, each solved at the start. A bad one costs that level, not the server. */
export class OperatorLevels {
  readonly #levels = new Map<string, Level>();
  readonly #refusals = new Map<string, string>();

  static async load(core: GameCore, workers: Workers): Promise<OperatorLevels> {
    const loaded = new OperatorLevels();
    const folder = core.settings.levels;
    if (folder === undefined) return loaded;
    for (const file of await levelFilesIn(folder)) {
      const name = tidy(LEVEL_FILE.exec(file)![1]!);
      const level = loaded.#levels.has(name)
        ? "has the name of another level file"
        : await readLevel(core, workers, join(folder, file), name);
      if (typeof level === "string") {
        core.log.error({ file, cause: level }, `Level file ${file} is refused: ${level}`);
        loaded.#refusals.set(name, file);
      } else {
        loaded.#levels.set(name, level);
      }
    }
    return loaded;
  }

  of(game: Game): GameInfo["levels"] {
    return [...this.#levels.values()].filter((level) => level.game === game).map(({ info }) => info);
  }

  /** `name` is one that `of` gives. */
  deal(name: string): Deal {
    return this.#levels.get(name)!.deal;
  }

  /** Its place among the game's levels, from 1. */
  numberOf(game: Game, name: string): number {
    const level = this.#levels.get(tidy(name));
    if (level?.game === game) return this.of(game).indexOf(level.info) + 1;
    // The cause stays in the log, since it may name a path or quote the file.
    const file = level === undefined ? this.#refusals.get(tidy(name)) : undefined;
    if (file !== undefined)
      throw new ApiError("level.invalid", `${file} was refused. The server's log says why.`);
    throw new ApiError("level.unknown", `${game.name} has no level of that name. GET /v1/games lists them.`);
  }
}

async function levelFilesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: Error) => {
    throw new StartupError(`FAIRDEAL_LEVELS: cannot read the folder: ${error.message}`);
  });
  const files = names.filter((name) => LEVEL_FILE.test(name));
  if (files.length > MAX_FILES) {
    throw new StartupError(
      `FAIRDEAL_LEVELS: ${folder} has ${files.length} level files; the most is ${MAX_FILES}.`,
    );
  }
  return files.sort(new Intl.Collator("en", { numeric: true }).compare);
}

/** The level, or why it is refused. */
async function readLevel(
  { games }: GameCore,
  workers: Workers,
  path: string,
  name: string,
): Promise<Level | string> {
  if (name === "next") return 'has the name "next", which means a player\'s next ladder level';
  const file = await readLevelFile(path, games.modules);
  if (!file.ok) return file.message;
  if (!isSignable(file.level)) return UNSIGNABLE;
  const { module, position, level } = file;
  const { game } = module;
  const found = await workers.run("awaited", game, "search", { position, budgetMs: SOLVE_MS });
  if (found.verdict !== "winnable") {
    return found.verdict === "unwinnable"
      ? "cannot be solved: no series of legal actions wins"
      : `is not known to be solvable: the solver found no win in ${SOLVE_MS / 1000} seconds`;
  }
  const { par } = found;
  return {
    game,
    deal: {
      source: { level },
      proven: true,
      par,
      difficulty: null,
      level: name,
      stars: starsByPar(game, position, par),
    },
    info: { name, par, timeLimitSeconds: game.timeLimitSeconds?.(position) ?? null },
  };
}
