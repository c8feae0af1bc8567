import type * as z from "zod/mini";
import {
  catalogueSchema,
  gameEntrySchema,
  leagueEntrySchema,
  packEntrySchema,
  presetEntrySchema,
} from "../protocol/catalogue.ts";
import type { CatalogueFault } from "../protocol/catalogue.ts";
import { isJsonObject } from "./json.ts";
import { respellKeys } from "./keys.ts";
import { shortened } from "./parse.ts";
import type { Fault } from "./parse.ts";

export type Path = readonly PropertyKey[];

/** A fault may quote the document. */
const MAX_LENGTH = { key: 100, cause: 600 };
export function faultAt(path: Path, cause: string): CatalogueFault {
  const steps = path.map((step) =>
    typeof step === "number" ? step : shortened(String(step), MAX_LENGTH.key),
  );
  const place = steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  return { path: steps, place: place.slice(1) || "the document", cause: shortened(cause, MAX_LENGTH.cause) };
}

/** A fault that was found inside a part, such as a level, as one of the document. */
export function faultWithin(path: Path, { place, cause }: Fault): CatalogueFault {
  return faultAt(path, place === "" ? cause : `${place}: ${cause}`);
}

function entriesOf(value: unknown): [string, unknown][] {
  return isJsonObject(value) ? Object.entries(value) : [];
}

/** Gives the document's own keys their proper spelling. Names, configs and levels stay as they are. */
export function respelled(data: unknown, faults: CatalogueFault[] = []): unknown {
  function part(schema: z.ZodMiniType, value: unknown, path: Path): Record<string, unknown> {
    const result = respellKeys([schema], value);
    faults.push(...result.faults.map((fault) => faultWithin(path, fault)));
    return result.value as Record<string, unknown>;
  }
  function each(owner: unknown, key: string, schema: z.ZodMiniType, path: Path): [string, unknown][] {
    if (!isJsonObject(owner) || !isJsonObject(owner[key])) return [];
    const parts = entriesOf(owner[key]).map(([name, value]) => [
      name,
      part(schema, value, [...path, key, name]),
    ]);
    return entriesOf((owner[key] = Object.fromEntries(parts)));
  }
  const document = part(catalogueSchema, data, []);
  each(document, "leagues", leagueEntrySchema, []);
  for (const [name, game] of each(document, "games", gameEntrySchema, [])) {
    each(game, "presets", presetEntrySchema, ["games", name]);
    each(game, "packs", packEntrySchema, ["games", name]);
  }
  return document;
}
