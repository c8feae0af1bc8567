import type { Position } from "../../../shared/contract/rules.ts";
import { identifyGame } from "../../../shared/levels/identify.ts";
import { parseLevel } from "../../../shared/levels/level.ts";
import { readJsonFile } from "../../platform/json/json-file.ts";
import type { GameModule } from "../catalogue/catalogue.ts";

/** A valid level and its game. A failure's message leaves the file's name to the caller. */
export type LevelFile =
  | { readonly ok: true; readonly module: GameModule; readonly level: unknown; readonly position: Position }
  | { readonly ok: false; readonly message: string };

/** Finds a level's game, and validates it. */
export function identifyLevel(data: unknown, modules: readonly GameModule[]): LevelFile {
  const game = identifyGame(
    data,
    modules.map((module) => module.game),
  );
  if (!game.ok) return game;
  const parsed = parseLevel(game.value, data);
  return parsed.ok ? { ...parsed, module: modules.find((module) => module.game === game.value)! } : parsed;
}

export async function readLevelFile(path: string, modules: readonly GameModule[]): Promise<LevelFile> {
  const file = await readJsonFile(path);
  return file.ok ? identifyLevel(file.value, modules) : file;
}
