import { stripComments } from "jsonc-parser";
import { jsonSizeFault } from "./json-size.ts";
import type { JsonLimits } from "./json-size.ts";
import { parseJsonText } from "./json-text.ts";
import type { Parsed } from "./parse.ts";

/** Where a designer's files are: on a disk, or among those chosen in a browser. */
export interface Files {
  /** At most so many bytes, from the start. */
  read(path: string, maxBytes: number): Promise<Uint8Array>;
  list(folder: string): Promise<{ readonly name: string; readonly isFolder: boolean }[]>;
  folderOf(path: string): string;
  resolve(folder: string, path: string): string;
}

/** Room for about 100,000 deals in one file. */
const MAX_MEBIBYTES = 64;
/** Room for those deals too, and few enough to parse in a heap of 512 MB. */
const LIMITS: JsonLimits = { values: 10_000_000, structures: 2_500_000 };

/** Reads UTF-8, with or without a byte-order mark. A failure's message leaves the path to the caller. */
export async function readTextFile(files: Files, path: string): Promise<Parsed<string>> {
  const maxBytes = MAX_MEBIBYTES * 2 ** 20;
  let fault = "cannot be read";
  try {
    const bytes = await files.read(path, maxBytes + 1);
    if (bytes.length > maxBytes) return { ok: false, message: `is larger than ${MAX_MEBIBYTES} MiB` };
    fault = "is not UTF-8 text; save it as UTF-8";
    return { ok: true, value: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch (error) {
    return { ok: false, message: `${fault} (${(error as Error).message})` };
  }
}

/** Parses the text of a file that a person wrote, once it is known to be within the limits. */
export function parseJsonFile(text: string): Parsed<unknown> {
  const tooLarge = jsonSizeFault(text.includes("/") ? stripComments(text) : text, LIMITS);
  return tooLarge === null ? parseJsonText(text) : { ok: false, message: tooLarge };
}
