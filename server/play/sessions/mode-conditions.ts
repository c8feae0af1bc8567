import { sql } from "kysely";
import type { RawBuilder } from "kysely";
import { MODE_NAMES, MODES } from "../../../shared/protocol/modes.ts";
import type { ModeFlag, ModeProperties } from "../../../shared/protocol/modes.ts";

// Conditions on a row of `sessions`. They name modes one by one and as literals, as that table's partial
// indexes do, because SQLite uses such an index only for a query that repeats its condition.

export function modeHas(flag: ModeFlag): RawBuilder<boolean> {
  const lacking = MODE_NAMES.filter((mode) => !MODES[mode][flag]);
  return sql.raw(`(${lacking.map((mode) => `mode <> '${mode}'`).join(" and ")})`);
}

export function modeLacks(flag: ModeFlag): RawBuilder<boolean> {
  return isOneOf(MODE_NAMES.filter((mode) => !MODES[mode][flag]));
}

export function modeOnBoard(board: ModeProperties["board"]): RawBuilder<boolean> {
  return isOneOf(MODE_NAMES.filter((mode) => MODES[mode].board === board));
}

function isOneOf(modes: readonly string[]): RawBuilder<boolean> {
  return sql.raw(`(${modes.map((mode) => `mode = '${mode}'`).join(" or ")})`);
}
