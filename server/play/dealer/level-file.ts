import { readdir } from "node:fs/promises";
import { extname, join, parse } from "node:path";
import type { Game } from "../../../shared/contract/game.ts";
import type { Position } from "../../../shared/contract/rules.ts";
import { identifyGame } from "../../../shared/levels/identify.ts";
import { levelFromText, parseLevel } from "../../../shared/levels/level.ts";
import type { Parsed } from "../../../shared/levels/parse.ts";
import { CATALOGUE_LIMITS } from "../../../shared/protocol/catalogue.ts";
import { parseJsonFile, readJsonFile, readTextFile } from "../../platform/json/json-file.ts";
import type { GameModule } from "../catalogue/catalogue.ts";

/** One level as it was written, or why its file cannot be read. */
export type LevelEntry = Parsed<unknown> & {
  /** The file's path, with the level's place if the file has a list: `world-1/all.json[3]`. */
  readonly file: string;
  /** The file's name without its extension. */
  readonly name: string;
};

export interface LevelFolder {
  readonly entries: readonly LevelEntry[];
  /** The names of what else is in the folder, apart from hidden files. */
  readonly skipped: readonly string[];
}

const JSON_EXTENSION = /^\.json[c5]?$/i;
/** Such a file is a level only if a game knows its text, since it may as well be a README. */
const TEXT_EXTENSION = /^(\.(txt|board|fc))?$/i;
/** What editors, macOS and Windows leave beside the real files. */
const HIDDEN = /^[.~#]|~$|^(thumbs\.db|desktop\.ini)$/i;

const { compare } = new Intl.Collator("en", { numeric: true, ignorePunctuation: true });

/** `level2` comes before `Level 10`. */
function naturalOrder(a: string, b: string): number {
  return compare(parse(a).name.toLowerCase(), parse(b).name.toLowerCase()) || (a < b ? -1 : 1);
}

function isBoard(text: string, games: readonly Game[]): boolean {
  return games.some((game) => levelFromText(game, text) !== null);
}

/** A file's JSON value, or its text if that is a board of one of the games. */
export async function readLevelData(path: string, games: readonly Game[]): Promise<Parsed<unknown>> {
  const text = await readTextFile(path);
  if (!text.ok || isBoard(text.value, games)) return text;
  return parseJsonFile(text.value);
}

/** Null for a file of another kind. A text that cannot be decoded is a fault, since it may be a board. */
async function readIfLevel(path: string, games: readonly Game[]): Promise<Parsed<unknown> | null> {
  if (JSON_EXTENSION.test(extname(path))) return readLevelData(path, games);
  if (!TEXT_EXTENSION.test(extname(path))) return null;
  const text = await readTextFile(path);
  if (!text.ok || isBoard(text.value, games)) return text;
  return text.value.trimStart().startsWith("{") ? parseJsonFile(text.value) : null;
}

/** The levels of a file, which has one or a list. */
export function entriesOf(file: string, data: Parsed<unknown>): LevelEntry[] {
  const { name } = parse(file);
  if (!data.ok || !Array.isArray(data.value) || data.value.length === 0) return [{ ...data, file, name }];
  return data.value.map((value: unknown, index) => ({ ok: true, value, file: `${file}[${index}]`, name }));
}

/** A folder's levels, in the natural order of their files' names. A failure leaves the folder's path to the caller. */
export async function readLevelFolder(folder: string, games: readonly Game[]): Promise<Parsed<LevelFolder>> {
  const listing = await readdir(folder, { withFileTypes: true }).catch((error: Error) => error);
  if (!Array.isArray(listing)) {
    return { ok: false, message: `cannot be read as a folder (${listing.message})` };
  }
  const tooMany = { ok: false, message: `has more than ${CATALOGUE_LIMITS.levels} levels or files` } as const;
  if (listing.length > CATALOGUE_LIMITS.levels) return tooMany;
  const entries: LevelEntry[] = [];
  const skipped: string[] = [];
  for (const item of listing.sort((a, b) => naturalOrder(a.name, b.name))) {
    if (HIDDEN.test(item.name)) continue;
    const path = join(folder, item.name);
    const data = item.isDirectory() ? null : await readIfLevel(path, games);
    if (data === null) skipped.push(item.name);
    for (const entry of data === null ? [] : entriesOf(path, data)) {
      if (entries.push(entry) > CATALOGUE_LIMITS.levels) return tooMany;
    }
  }
  return entries.length > 0
    ? { ok: true, value: { entries, skipped } }
    : { ok: false, message: "has no level files" };
}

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
