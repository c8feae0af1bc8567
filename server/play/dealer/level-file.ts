import type { Position } from "../../../shared/contract/rules.ts";
import { identifyGame } from "../../../shared/levels/identify.ts";
import { describeFaults } from "../../../shared/levels/parse.ts";
import { readLevel } from "../../../shared/levels/read-level.ts";
import { readJsonFile } from "../../platform/json/json-file.ts";
import type { GameModule } from "../catalogue/catalogue.ts";

/** A valid level and its game. A failure's message leaves the file's name to the caller. */
export type LevelFile =
  | { readonly ok: true; readonly module: GameModule; readonly level: unknown; readonly position: Position }
  | { readonly ok: false; readonly message: string };

/** Finds a level's game, and validates it as `fairdeal check` does. */
export function identifyLevel(data: unknown, modules: readonly GameModule[]): LevelFile {
  const game = identifyGame(
    data,
    modules.map((module) => module.game),
  );
  if (!game.ok) return game;
  const read = readLevel(game.value, data);
  if (!read.ok) return { ok: false, message: describeFaults(read.faults) };
  const module = modules.find((each) => each.game === game.value)!;
  return { ok: true, module, level: read.level, position: read.position };
}

export async function readLevelFile(path: string, modules: readonly GameModule[]): Promise<LevelFile> {
  const file = await readJsonFile(path);
  return file.ok ? identifyLevel(file.value, modules) : file;
}
