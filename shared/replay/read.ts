import { parseReadably } from "../levels/parse.ts";
import { MAX_SESSION_ACTIONS } from "../protocol/limits.ts";
import { fault, quoted } from "./fault.ts";
import type { Fault } from "./fault.ts";
import { FORMAT_VERSION, REPLAY_FORMAT, replaySchema } from "./format.ts";
import type { Replay } from "./format.ts";

/** The longest session, indented by four spaces, takes under 3 million. */
export const MAX_REPLAY_CHARACTERS = 4 * 2 ** 20;
/** A move between two piles, with its time, is ten values. */
const MAX_VALUES = 20 * MAX_SESSION_ACTIONS;
/** A replay of a level is five deep. */
const MAX_DEPTH = 16;

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

export type ReadReplay = { readonly ok: true; readonly replay: Replay } | Fault;

/** Checks the size and shape of a replay, given as its text or as parsed JSON. */
export function readReplay(input: unknown): ReadReplay {
  if (typeof input !== "string") return readData(input, null);
  if (input.length > MAX_REPLAY_CHARACTERS) {
    return fault("replay.too_large", `A replay has at most ${MAX_REPLAY_CHARACTERS} characters.`);
  }
  let data: unknown;
  try {
    // Trimming also drops a byte-order mark.
    data = JSON.parse(input.trim());
  } catch (error) {
    return fault("replay.malformed", `It is not JSON: ${(error as Error).message}`);
  }
  return readData(data, input);
}

function readData(data: unknown, text: string | null): ReadReplay {
  const { format, formatVersion } = Object(data) as Partial<Replay>;
  if (format !== REPLAY_FORMAT) {
    return fault("replay.malformed", `It is not a replay: its "format" is not "${REPLAY_FORMAT}".`);
  }
  const counted = countMembers(data);
  if (!counted.ok) return counted;
  // JSON.parse keeps the last of two members of one name, and another reader may show the first.
  if (text !== null && text.replace(JSON_STRING, "").split(":").length - 1 !== counted.members) {
    return fault("replay.malformed", "An object in it names a field twice.");
  }
  if (formatVersion !== FORMAT_VERSION) {
    const message = `Its format version is ${quoted(formatVersion)}; this verifier reads ${FORMAT_VERSION}.`;
    return fault("replay.unsupported", message);
  }
  const parsed = parseReadably(replaySchema, data);
  // The data itself and not the parser's copy, so that the hash sees whatever was added to it.
  return parsed.ok ? { ok: true, replay: data as Replay } : fault("replay.malformed", parsed.message);
}

/** Counts the members of all objects, level by level, and stops at the first limit that is passed. */
function countMembers(data: unknown): { readonly ok: true; readonly members: number } | Fault {
  let members = 0;
  let values = 0;
  for (let level = [data], depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) return fault("replay.too_large", `A replay nests at most ${MAX_DEPTH} deep.`);
    const below: unknown[] = [];
    for (const value of level) {
      if (typeof value !== "object" || value === null) continue;
      const children: unknown[] = Array.isArray(value) ? value : Object.values(value);
      if (children !== value) members += children.length;
      values += children.length;
      if (values > MAX_VALUES) return fault("replay.too_large", `A replay has at most ${MAX_VALUES} values.`);
      if (children === value && children.length > MAX_SESSION_ACTIONS) {
        return fault("replay.too_large", `A list in a replay has at most ${MAX_SESSION_ACTIONS} entries.`);
      }
      for (const child of children) below.push(child);
    }
    level = below;
  }
  return { ok: true, members };
}
