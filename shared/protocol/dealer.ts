import type { ErrorTable } from "./error-table.ts";

export const DEALER_ERRORS = {
  "level.invalid": [400, "The level is not valid."],
} as const satisfies ErrorTable;
