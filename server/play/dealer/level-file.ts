import type { Position } from "../../../shared/contract/rules.ts";
import { isJsonObject } from "../../../shared/levels/json.ts";
import { looseKey } from "../../../shared/levels/keys.ts";
import { parseLevel } from "../../../shared/levels/level.ts";
import { readJsonFile } from "../../platform/json/json-file.ts";
import type { GameModule } from "../catalogue/catalogue.ts";

/** A valid level and its game. A failure's message leaves the file's name to the caller. */
export type LevelFile =
  | { readonly ok: true; readonly module: GameModule; readonly level: unknown; readonly position: Position }
  | { readonly ok: false; readonly message: string };

function listMarkers(modules: readonly GameModule[]): string {
  return modules.map(({ game }) => `"${game.level.marker}" (${game.name})`).join(", ");
}

/** Finds a level's game by its marker, and validates it. */
export function identifyLevel(data: unknown, modules: readonly GameModule[]): LevelFile {
  const keys = isJsonObject(data) ? Object.keys(data).map(looseKey) : [];
  const matches = modules.filter(({ game: { level } }) =>
    [level.marker, level.shorthand].some((key) => key !== undefined && keys.includes(looseKey(key))),
  );
  const [module] = matches;
  if (module === undefined) {
    return { ok: false, message: `is not a level: expected an object with one of ${listMarkers(modules)}` };
  }
  if (matches.length > 1) {
    return { ok: false, message: `has the keys of more than one game: ${listMarkers(matches)}` };
  }
  const parsed = parseLevel(module.game, data);
  return parsed.ok ? { ...parsed, module } : parsed;
}

export async function readLevelFile(path: string, modules: readonly GameModule[]): Promise<LevelFile> {
  const file = await readJsonFile(path);
  return file.ok ? identifyLevel(file.value, modules) : file;
}
