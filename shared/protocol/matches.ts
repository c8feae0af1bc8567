import type { ErrorTable } from "./error-table.ts";

export const MATCH_ERRORS = {} as const satisfies ErrorTable;
