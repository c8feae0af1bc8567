import type { ErrorTable } from "./error-table.ts";

export const INTEGRITY_ERRORS = {} as const satisfies ErrorTable;
