import type { Game } from "../contract/game.ts";
import type { GameTypes, Position } from "../contract/rules.ts";
import { keysOf, respellKeys } from "./keys.ts";
import { parseReadably } from "./parse.ts";

export type ParsedLevel<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly level: T["level"]; readonly position: Position<T> }
  | { readonly ok: false; readonly code: "level.invalid"; readonly message: string };

/** Validates a deal that is spelled out, even one with nothing left to do. */
export function parseDeal<T extends GameTypes>(game: Game<T>, data: unknown): ParsedLevel<T> {
  const { schema, aliases } = game.level;
  const spelled = respellKeys(data, {
    ...Object.fromEntries(keysOf(schema).map((key) => [key, key])),
    ...aliases,
  });
  const parsed = spelled.ok ? parseReadably(schema, spelled.value) : spelled;
  if (!parsed.ok) return { ok: false, code: "level.invalid", message: parsed.message };
  return { ok: true, level: parsed.value, position: game.level.toPosition(parsed.value) };
}

/** Validates a level that someone is to play. Only a solver can say whether it can be won. */
export function parseLevel<T extends GameTypes>(game: Game<T>, data: unknown): ParsedLevel<T> {
  const parsed = parseDeal(game, data);
  if (parsed.ok && game.outcome(parsed.position)?.outcome === "won") {
    return { ok: false, code: "level.invalid", message: "the level is won before the first move" };
  }
  return parsed;
}
