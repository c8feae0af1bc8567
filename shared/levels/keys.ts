import type { $ZodType, $ZodTypes } from "zod/v4/core";
import { isJsonObject } from "./json.ts";
import type { Parsed } from "./parse.ts";

/** Far more than an editor leaves beside the keys that a game reads. */
export const MAX_KEYS = 1000;

export function hasTooManyKeys(object: object): boolean {
  return Object.keys(object).length > MAX_KEYS;
}

/** The top-level keys that a schema reads. */
export function keysOf(schema: $ZodType): string[] {
  const { def } = (schema as $ZodTypes)._zod;
  if (def.type === "object") return Object.keys(def.shape);
  if (def.type === "pipe") return [def.in, def.out].flatMap(keysOf);
  return def.type === "union" ? def.options.flatMap(keysOf) : [];
}

/** A key apart from its letter case, spaces, dashes and underscores. */
export function looseKey(key: string): string {
  return key.replaceAll(/[\s_-]/g, "").toLowerCase();
}

/**
 * Renames an object's keys to their proper spellings. Level files may have keys that we ignore, so
 * otherwise `drawcount` would be ignored too, and its default would silently apply.
 */
export function respellKeys(data: unknown, spellings: Readonly<Record<string, string>>): Parsed<unknown> {
  if (!isJsonObject(data)) return { ok: true, value: data };
  if (hasTooManyKeys(data)) return { ok: false, message: `has more than ${MAX_KEYS} keys` };
  const proper = new Map(Object.entries(spellings).map(([written, key]) => [looseKey(written), key]));
  const respelled = new Map<string, unknown>();
  for (const [written, value] of Object.entries(data)) {
    const key = proper.get(looseKey(written)) ?? written;
    if (respelled.has(key)) return { ok: false, message: `${key}: is given twice, in different spellings` };
    respelled.set(key, value);
  }
  return { ok: true, value: Object.fromEntries(respelled) };
}
