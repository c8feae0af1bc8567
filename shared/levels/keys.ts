import type { $ZodType, $ZodTypes } from "zod/v4/core";
import { isContainer } from "./json.ts";
import { faultAt } from "./parse.ts";
import type { Fault } from "./parse.ts";

/** Far more than an editor leaves beside the keys that a game reads. */
export const MAX_KEYS = 1000;
/** Many times the keys and entries of the largest level. The schema refuses what is past this, or reads it as it is. */
const MAX_MEMBERS_RESPELLED = 20_000;

export function hasTooManyKeys(object: object): boolean {
  return Object.keys(object).length > MAX_KEYS;
}

/** A key apart from its letter case, spaces, dashes and underscores. */
export function looseKey(key: string): string {
  return key.replaceAll(/[\s_-]/g, "").toLowerCase();
}

type Definition = $ZodTypes["_zod"]["def"];

/** The plain schemas that may get to read a value. */
function readersOf(schema: $ZodType): Definition[] {
  const { def } = (schema as $ZodTypes)._zod;
  if (def.type === "pipe") return [def.in, def.out].flatMap(readersOf);
  if (def.type === "union") return def.options.flatMap(readersOf);
  if (def.type === "intersection") return [def.left, def.right].flatMap(readersOf);
  if (def.type === "lazy") return readersOf(def.getter());
  return "innerType" in def ? readersOf(def.innerType) : [def];
}

/** The top-level keys that a schema reads. */
export function keysOf(schema: $ZodType): string[] {
  return readersOf(schema).flatMap((def) => (def.type === "object" ? Object.keys(def.shape) : []));
}

/** A spreadsheet's export puts numbers and truth values in quotes. `1.000` is left as text, since it may be a thousand. */
function unquoted(readers: readonly Definition[], text: string): unknown {
  const kinds = readers.flatMap((def): string[] =>
    def.type === "literal" ? def.values.map((value) => typeof value) : [def.type],
  );
  if (kinds.some((kind) => ["string", "enum", "transform"].includes(kind))) return text;
  const word = text.trim().toLowerCase();
  if (kinds.includes("number") && /^-?\d{1,15}(\.\d\d?)?$/.test(word)) return Number(word);
  return kinds.includes("boolean") && /^(true|false)$/.test(word) ? word === "true" : text;
}

export interface UnreadKey {
  /** It ends with the key. */
  readonly path: readonly (string | number)[];
  readonly value: unknown;
  /** The keys that are read in that place, and those of them that the file leaves out. */
  readonly known: readonly string[];
  readonly absent: readonly string[];
}

export interface Respelled {
  readonly value: unknown;
  readonly faults: readonly Fault[];
  readonly unread: readonly UnreadKey[];
}

/**
 * Gives each key, at any depth, the spelling that the schemas know, and lists those that they would drop.
 * Otherwise `drawcount` would be dropped too, and its default would silently apply.
 */
export function respellKeys(
  schemas: readonly $ZodType[],
  data: unknown,
  aliases: Readonly<Record<string, string>> = {},
): Respelled {
  const faults: Fault[] = [];
  const unread: UnreadKey[] = [];
  let membersLeft = MAX_MEMBERS_RESPELLED;

  function inList(readers: Definition[], list: unknown[], path: UnreadKey["path"]): unknown {
    const inner = readers.flatMap((def) => (def.type === "array" ? readersOf(def.element) : []));
    if (inner.length === 0 || list.length > membersLeft) return list;
    membersLeft -= list.length;
    return list.map((entry, index) => (isContainer(entry) ? respell(inner, entry, [...path, index]) : entry));
  }

  function inObject(
    readers: Definition[],
    object: Record<string, unknown>,
    path: UnreadKey["path"],
  ): unknown {
    // A record's schema passes over this key without a word.
    if (Object.hasOwn(object, "__proto__") && readers.some((def) => def.type === "record"))
      faults.push(faultAt([...path, "__proto__"], "cannot be used as a name"));
    const objects = readers.filter((def) => def.type === "object");
    if (objects.length === 0 || membersLeft < 0) return object;
    if (hasTooManyKeys(object)) return void faults.push(faultAt(path, `has more than ${MAX_KEYS} keys`));
    const known = [...new Set(objects.flatMap(({ shape }) => Object.keys(shape)))];
    const spellings = [...Object.entries(aliases), ...known.map((key) => [key, key] as const)];
    const proper = new Map(
      spellings.filter(([, key]) => known.includes(key)).map(([written, key]) => [looseKey(written), key]),
    );
    const respelled = new Map<string, unknown>();
    for (const [written, value] of Object.entries(object)) {
      membersLeft--;
      const key = proper.get(looseKey(written)) ?? written;
      if (respelled.has(key) && respelled.get(key) !== value) {
        faults.push(faultAt([...path, key], `is given twice, the second time as ${JSON.stringify(written)}`));
      }
      const inner = objects.flatMap(({ shape }) => (Object.hasOwn(shape, key) ? readersOf(shape[key]!) : []));
      respelled.set(key, respell(inner, value, [...path, key]));
    }
    // A schema with a rule for other keys reads or refuses them itself.
    if (objects.every(({ catchall }) => catchall === undefined)) {
      const absent = known.filter((key) => !respelled.has(key));
      for (const [key, value] of respelled) {
        if (!known.includes(key)) unread.push({ path: [...path, key], value, known, absent });
      }
    }
    return Object.fromEntries(respelled);
  }

  function respell(readers: Definition[], value: unknown, path: UnreadKey["path"]): unknown {
    if (typeof value === "string") return unquoted(readers, value);
    if (!isContainer(value)) return value;
    return Array.isArray(value) ? inList(readers, value, path) : inObject(readers, value, path);
  }

  return { value: respell(schemas.flatMap(readersOf), data, []), faults, unread };
}
