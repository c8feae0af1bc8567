import { isUtf8 } from "node:buffer";
import { faultAt, respelled } from "../../../shared/levels/catalogue-keys.ts";
import type { Path } from "../../../shared/levels/catalogue-keys.ts";
import { parseJsonFile } from "../../../shared/levels/files.ts";
import { isContainer } from "../../../shared/levels/json.ts";
import { keysOf } from "../../../shared/levels/keys.ts";
import {
  CATALOGUE_LIMITS,
  catalogueSchema,
  gameEntrySchema,
  leagueEntrySchema,
  packEntrySchema,
  presetEntrySchema,
  requirementSchema,
  tierEntrySchema,
} from "../../../shared/protocol/catalogue.ts";
import type { CatalogueFault, PresetEntry } from "../../../shared/protocol/catalogue.ts";
import type { DocumentOf } from "../catalogue/outline.ts";
import { faultsOf, inEnglish } from "./faults.ts";

/** Each level is JSON text. */
export type WrittenDocument = DocumentOf<PresetEntry, string>;

export interface DocumentReading {
  /** Without the parts that are at fault, so that the rest can be checked in the same go. */
  readonly document: WrittenDocument;
  readonly faults: readonly CatalogueFault[];
}

const NOTHING: WrittenDocument = { games: {} };
/** Leaving out a part may leave its parent incomplete, and so on up to the root. */
const MAX_DEPTH = 8;

function keysAt(path: Path): string[] {
  if (path[0] === "leagues") return keysOf(path.length > 2 ? tierEntrySchema : leagueEntrySchema);
  if (path.length < 4) return keysOf(path.length === 0 ? catalogueSchema : gameEntrySchema);
  if (path.length > 4) return keysOf(requirementSchema);
  return keysOf(path[2] === "presets" ? presetEntrySchema : packEntrySchema);
}

/** Removes what is at a path, or the nearest thing around it if it is missing. */
function leaveOut(value: unknown, [key, ...rest]: Path): boolean {
  if (key === undefined || !isContainer(value) || !Object.hasOwn(value, key)) return false;
  return leaveOut(Reflect.get(value, key), rest) || Reflect.deleteProperty(value, key);
}

function soundPartsOf(data: unknown, faults: CatalogueFault[]): DocumentOf<PresetEntry, unknown> {
  for (let round = 0; round < MAX_DEPTH; round++) {
    const parsed = inEnglish(catalogueSchema, data);
    if (parsed.success) return parsed.data;
    const found = faultsOf(parsed.error.issues, [], keysAt);
    if (round === 0) for (const fault of found) faults.push(fault);
    for (const { path } of found) leaveOut(data, path);
  }
  return NOTHING;
}

/** Reads a document's shape. Whether its games, configs and levels hold is for the caller to find out. */
export function readDocument(bytes: Uint8Array): DocumentReading {
  const refused = (cause: string): DocumentReading => ({ document: NOTHING, faults: [faultAt([], cause)] });
  if (!isUtf8(bytes)) return refused("is not UTF-8 text; save it as UTF-8");
  const parsed = parseJsonFile(new TextDecoder().decode(bytes));
  if (!parsed.ok) return refused(parsed.message);

  const faults: CatalogueFault[] = [];
  const document = soundPartsOf(respelled(parsed.value, faults), faults);
  const packs = Object.values(document.games).flatMap((game) => Object.values(game.packs ?? {}));
  const count = packs.reduce((sum, { levels }) => sum + levels.length, 0);
  if (count > CATALOGUE_LIMITS.levels)
    return refused(`has ${count} levels; the most is ${CATALOGUE_LIMITS.levels}`);
  for (const pack of packs) pack.levels = pack.levels.map((level) => JSON.stringify(level));
  return { document: document as WrittenDocument, faults };
}
