import type { $ZodType } from "zod/v4/core";
import type { Game, LevelFormat } from "../contract/game.ts";
import type { GameTypes, Position } from "../contract/rules.ts";
import { respellKeys } from "./keys.ts";
import type { UnreadKey } from "./keys.ts";
import { describeFaults, faultAt, parseWithFaults } from "./parse.ts";
import type { Checked } from "./parse.ts";

/** Many times the text of any board. */
const MAX_TEXT_LENGTH = 20_000;

export type ParsedLevel<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly level: T["level"]; readonly position: Position<T> }
  | { readonly ok: false; readonly code: "level.invalid"; readonly message: string };

export function schemasOf<T extends GameTypes>({ schema, otherForms }: LevelFormat<T>): $ZodType[] {
  return otherForms ? [schema, otherForms] : [schema];
}

/** A board that is written as text, in the form of a level file. Null if the game has no such text. */
export function levelFromText<T extends GameTypes>(game: Game<T>, text: string): Checked<unknown> | null {
  return text.length > MAX_TEXT_LENGTH ? null : (game.level.fromText?.(text) ?? null);
}

/** Takes a level in any form that its game allows to the one form that is stored. */
export function tidyLevel<T extends GameTypes>(
  game: Game<T>,
  data: unknown,
): Checked<T["level"]> & { readonly unread: readonly UnreadKey[] } {
  const { schema, otherForms, aliases } = game.level;
  const file = typeof data === "string" ? levelFromText(game, data) : ({ ok: true, value: data } as const);
  if (file === null) {
    const cause = `is not a ${game.title} level: expected a JSON object with "${game.level.marker}"`;
    return { ok: false, faults: [faultAt([], cause)], unread: [] };
  }
  if (!file.ok) return { ...file, unread: [] };
  const { value, faults, unread } = respellKeys(schemasOf(game.level), file.value, aliases);
  if (faults.length > 0) return { ok: false, faults, unread };
  const usual = otherForms && parseWithFaults(otherForms, value);
  if (usual?.ok === false) return { ...usual, unread };
  return { ...parseWithFaults(schema, usual ? { ...(value as object), ...usual.value } : value), unread };
}

/** Validates a deal that is spelled out, even one with nothing left to do. */
export function parseDeal<T extends GameTypes>(game: Game<T>, data: unknown): ParsedLevel<T> {
  const parsed = tidyLevel(game, data);
  if (!parsed.ok) return { ok: false, code: "level.invalid", message: describeFaults(parsed.faults) };
  return { ok: true, level: parsed.value, position: game.level.toPosition(parsed.value) };
}
