import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { stripComments } from "jsonc-parser";
import { parseJsonText } from "../../../shared/levels/json-text.ts";
import type { Parsed } from "../../../shared/levels/parse.ts";
import { jsonSizeFault } from "./json-size.ts";
import type { JsonLimits } from "./json-size.ts";

/** Room for about 100,000 deals in one file. */
const MAX_MEBIBYTES = 64;
/** Room for those deals too, and few enough to parse in a heap of 512 MB. */
const LIMITS: JsonLimits = { values: 10_000_000, structures: 2_500_000 };

/** Reads UTF-8, with or without a byte-order mark. A failure's message leaves the path to the caller. */
export async function readTextFile(path: string): Promise<Parsed<string>> {
  const maxBytes = MAX_MEBIBYTES * 2 ** 20;
  let fault = "cannot be read";
  try {
    const bytes = await buffer(createReadStream(path, { end: maxBytes }));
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

export async function readJsonFile(path: string): Promise<Parsed<unknown>> {
  const text = await readTextFile(path);
  return text.ok ? parseJsonFile(text.value) : text;
}
