import type { Game } from "../contract/game.ts";
import { CATALOGUE_LIMITS } from "../protocol/catalogue.ts";
import { parseJsonFile, readTextFile } from "./files.ts";
import type { Files } from "./files.ts";
import { isJsonObject } from "./json.ts";
import { looseKey } from "./keys.ts";
import { levelFromText } from "./level.ts";
import { shortened } from "./parse.ts";
import type { Parsed } from "./parse.ts";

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

const MAX_KEYS_TEXT = 200;

const { compare } = new Intl.Collator("en", { numeric: true, ignorePunctuation: true });

function partsOf(path: string): { name: string; extension: string } {
  const base = path.split(/[/\\]/).at(-1)!;
  const dot = base.lastIndexOf(".");
  return dot > 0 ? { name: base.slice(0, dot), extension: base.slice(dot) } : { name: base, extension: "" };
}

/** `level2` comes before `Level 10`. */
function naturalOrder(a: string, b: string): number {
  return compare(partsOf(a).name.toLowerCase(), partsOf(b).name.toLowerCase()) || (a < b ? -1 : 1);
}

function isBoard(text: string, games: readonly Game[]): boolean {
  return games.some((game) => levelFromText(game, text) !== null);
}

/** A file's JSON value, or its text if that is a board of one of the games. */
export async function readLevelData(
  files: Files,
  path: string,
  games: readonly Game[],
): Promise<Parsed<unknown>> {
  const text = await readTextFile(files, path);
  if (!text.ok || isBoard(text.value, games)) return text;
  return parseJsonFile(text.value);
}

/** Null for a file of another kind. A text that cannot be decoded is a fault, since it may be a board. */
async function readIfLevel(
  files: Files,
  path: string,
  games: readonly Game[],
): Promise<Parsed<unknown> | null> {
  if (JSON_EXTENSION.test(partsOf(path).extension)) return readLevelData(files, path, games);
  if (!TEXT_EXTENSION.test(partsOf(path).extension)) return null;
  const text = await readTextFile(files, path);
  if (!text.ok || isBoard(text.value, games)) return text;
  return text.value.trimStart().startsWith("{") ? parseJsonFile(text.value) : null;
}

/** An editor often puts the list under `levels`. A key beside that may be a rule for them all, so none is passed over. */
function unwrapped(data: Parsed<unknown>): Parsed<unknown> {
  const members = data.ok && isJsonObject(data.value) ? Object.entries(data.value) : [];
  const list = members.find(([key, value]) => looseKey(key) === "levels" && Array.isArray(value));
  if (list === undefined || !(list[1] as unknown[]).some(isJsonObject)) return data;
  const others = members.filter((member) => member !== list).map(([key]) => JSON.stringify(key));
  if (others.length === 0) return { ok: true, value: list[1] };
  const keys = shortened(others.join(", "), MAX_KEYS_TEXT);
  return {
    ok: false,
    message: `nothing beside "levels" is read; remove ${keys}, or move it into each level`,
  };
}

/** The levels of a file, which has one or a list. */
export function entriesOf(file: string, written: Parsed<unknown>): LevelEntry[] {
  const { name } = partsOf(file);
  const data = unwrapped(written);
  if (!data.ok || !Array.isArray(data.value) || data.value.length === 0) return [{ ...data, file, name }];
  return data.value.map((value: unknown, index) => ({ ok: true, value, file: `${file}[${index}]`, name }));
}

/** A folder's levels, in the natural order of their files' names. A failure leaves the folder's path to the caller. */
export async function readLevelFolder(
  files: Files,
  folder: string,
  games: readonly Game[],
): Promise<Parsed<LevelFolder>> {
  const listing = await files.list(folder).catch((error: Error) => error);
  if (!Array.isArray(listing)) {
    return { ok: false, message: `cannot be read as a folder (${listing.message})` };
  }
  const tooMany = { ok: false, message: `has more than ${CATALOGUE_LIMITS.levels} levels or files` } as const;
  if (listing.length > CATALOGUE_LIMITS.levels) return tooMany;
  const entries: LevelEntry[] = [];
  const skipped: string[] = [];
  for (const item of listing.sort((a, b) => naturalOrder(a.name, b.name))) {
    if (HIDDEN.test(item.name)) continue;
    const path = files.resolve(folder, item.name);
    const data = item.isFolder ? null : await readIfLevel(files, path, games);
    if (data === null) skipped.push(item.name);
    for (const entry of data === null ? [] : entriesOf(path, data)) {
      if (entries.push(entry) > CATALOGUE_LIMITS.levels) return tooMany;
    }
  }
  return entries.length > 0
    ? { ok: true, value: { entries, skipped } }
    : { ok: false, message: "has no level files" };
}

/** The levels of a folder, or of one JSON file. */
export async function readLevelsAt(
  files: Files,
  path: string,
  games: readonly Game[],
): Promise<Parsed<LevelFolder>> {
  if (!JSON_EXTENSION.test(partsOf(path).extension)) return readLevelFolder(files, path, games);
  const entries = entriesOf(path, await readLevelData(files, path, games));
  return { ok: true, value: { entries, skipped: [] } };
}
