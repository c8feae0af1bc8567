import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { isContainer } from "../shared/json.ts";
import type { Parsed } from "../shared/parse.ts";

/** Room for about 100,000 deals in one file. */
const MAX_MEBIBYTES = 64;
/** Several times the deepest format, and shallow enough for any recursive reader. */
const MAX_DEPTH = 64;

function nestsWithin(value: unknown, depth: number): boolean {
  if (!isContainer(value)) return true;
  return depth > 0 && Object.values(value).every((child) => nestsWithin(child, depth - 1));
}

/** Reads UTF-8 JSON, with or without a byte-order mark. A failure's message leaves the path to the caller. */
export async function readJsonFile(path: string): Promise<Parsed<unknown>> {
  const maxBytes = MAX_MEBIBYTES * 2 ** 20;
  let fault = "cannot be read";
  try {
    const bytes = await buffer(createReadStream(path, { end: maxBytes }));
    if (bytes.length > maxBytes) return { ok: false, message: `is larger than ${MAX_MEBIBYTES} MiB` };
    fault = "is not UTF-8 text; save it as UTF-8";
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    fault = "is not valid JSON";
    const value: unknown = JSON.parse(text);
    if (nestsWithin(value, MAX_DEPTH)) return { ok: true, value };
    return { ok: false, message: `is nested more than ${MAX_DEPTH} deep` };
  } catch (error) {
    return { ok: false, message: `${fault} (${(error as Error).message})` };
  }
}
