import type { ErrorTable } from "./error-table.ts";

export const ADMIN_ERRORS = {
  "operator.refused": [401, "This needs the operator key."],
} as const satisfies ErrorTable;
