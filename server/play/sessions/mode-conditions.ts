import { sql } from "kysely";
import type { RawBuilder } from "kysely";
import { MODE_NAMES, MODES } from "../../../shared/protocol/modes.ts";
import type { ModeFlag } from "../../../shared/protocol/modes.ts";

// Both name the modes that lack the property, one by one and as literals. That is how the partial
// indexes of `sessions` are written, and SQLite uses one only for a query that repeats its condition.

/** Of a row of `sessions`. */
export function modeHas(flag: ModeFlag): RawBuilder<boolean> {
  return sql.raw(
    `(${lacking(flag)
      .map((mode) => `mode <> '${mode}'`)
      .join(" and ")})`,
  );
}

export function modeLacks(flag: ModeFlag): RawBuilder<boolean> {
  return sql.raw(
    `(${lacking(flag)
      .map((mode) => `mode = '${mode}'`)
      .join(" or ")})`,
  );
}

function lacking(flag: ModeFlag): string[] {
  return MODE_NAMES.filter((mode) => !MODES[mode][flag]);
}
