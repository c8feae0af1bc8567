import { parseTree } from "jsonc-parser";
import type { Node } from "jsonc-parser";
import type { Game } from "../contract/game.ts";
import type { CatalogueFault } from "../protocol/catalogue.ts";
import { faultAt, respelled } from "./catalogue-keys.ts";
import { parseJsonFile, readTextFile } from "./files.ts";
import type { Files } from "./files.ts";
import { isJsonObject } from "./json.ts";
import { looseKey } from "./keys.ts";
import { readLevelsAt } from "./level-folder.ts";
import type { Parsed } from "./parse.ts";

/** A document whose folders have been read into it. Each line of text names its file. */
export interface InlinedCatalogue {
  readonly document: unknown;
  /** What could not be read. It is left out of `document`, which must then not be published. */
  readonly faults: readonly string[];
  readonly warnings: readonly string[];
  /** The file of the level at a path of `document`, if it came from a folder. */
  fileOf(path: CatalogueFault["path"]): string | undefined;
  /** A fault of `document`, in terms of the files that it was read from. */
  describe(fault: CatalogueFault): string;
}

/** `games` are those whose boards may be written as text. */
export async function readCatalogueFile(
  files: Files,
  path: string,
  games: readonly Game[],
): Promise<Parsed<InlinedCatalogue>> {
  const text = await readTextFile(files, path);
  if (!text.ok) return { ok: false, message: `${path}: ${text.message}` };
  const parsed = parseJsonFile(text.value);
  if (!parsed.ok) return { ok: false, message: `${path}: ${parsed.message}` };
  const lineOf = lineFinder(text.value);
  const value = await inlineFolders(
    files,
    parsed.value,
    files.folderOf(path),
    games,
    (place) => `${path}:${lineOf(place)}`,
  );
  return { ok: true, value };
}

/** A fault's path has the proper spelling of each key, which the text may not. */
function childOf({ type, children = [] }: Node, step: string | number): Node | undefined {
  if (typeof step === "number") return type === "array" ? children[step] : undefined;
  const members = type === "object" ? children.map((member) => member.children!) : [];
  const found =
    members.find(([key]) => key!.value === step) ??
    members.find(([key]) => looseKey(String(key!.value)) === looseKey(step));
  return found?.[1];
}

/** The line of what is at a path, or of the nearest thing around it. */
function lineFinder(text: string): (path: CatalogueFault["path"]) => number {
  let tree: ReturnType<typeof parseTree>;
  let breaks: number[] | undefined;
  return function lineOf(path): number {
    tree ??= parseTree(text, [], { allowTrailingComma: true });
    breaks ??= [...text.matchAll(/\r\n?|\n/g)].map(({ index }) => index);
    const node = path.reduce<Node | undefined>((outer, step) => outer && childOf(outer, step), tree);
    if (node === undefined) return path.length === 0 ? 1 : lineOf(path.slice(0, -1));
    return breaks.findLastIndex((at) => at < node.offset) + 2;
  };
}

function entriesOf(owner: unknown, key: string): [string, unknown][] {
  return isJsonObject(owner) && isJsonObject(owner[key]) ? Object.entries(owner[key]) : [];
}

/** Replaces each `levels` that names a folder or a JSON file, relative to `base`, with its levels. */
export async function inlineFolders(
  files: Files,
  written: unknown,
  base: string,
  games: readonly Game[],
  sourceOf: (path: CatalogueFault["path"]) => string,
): Promise<InlinedCatalogue> {
  const sources = new Map<string, string>();
  // The server names a game properly, however it was written.
  const keyOf = ([top, game = "", ...rest]: CatalogueFault["path"]): string =>
    JSON.stringify([top, looseKey(String(game)), ...rest]);
  const fileOf = (path: CatalogueFault["path"]): string | undefined => sources.get(keyOf(path));
  function describe({ path, place, cause }: CatalogueFault): string {
    return `${fileOf(path) ?? `${sourceOf(path)}: ${place}`}: ${cause}`;
  }
  const misspelt: CatalogueFault[] = [];
  const document = respelled(written, misspelt);
  const faults = misspelt.map(describe);
  const warnings: string[] = [];
  for (const [game, entry] of entriesOf(document, "games")) {
    for (const [name, pack] of entriesOf(entry, "packs")) {
      if (!isJsonObject(pack) || typeof pack.levels !== "string") continue;
      const path = ["games", game, "packs", name, "levels"];
      // A catalogue that was written on Windows is published from anywhere.
      const named = pack.levels.trim().replaceAll("\\", "/");
      const folder = files.resolve(base, named);
      const read = await readLevelsAt(files, folder, games);
      const levels: unknown[] = (pack.levels = []);
      if (!read.ok) faults.push(describe(faultAt(path, `${folder} ${read.message}`)));
      for (const level of read.ok ? read.value.entries : []) {
        if (level.ok) sources.set(keyOf([...path, levels.push(level.value) - 1]), level.file);
        else faults.push(`${level.file}: ${level.message}`);
      }
      for (const skipped of read.ok ? read.value.skipped : [])
        warnings.push(`${files.resolve(folder, skipped)}: is not a level file, and is left out`);
      if (levels.length === 0) sources.set(keyOf(path), folder);
    }
  }
  return { document, faults, warnings, fileOf, describe };
}
