import type { ErrorTable } from "./error-table.ts";

export const DAILY_ERRORS = {} as const satisfies ErrorTable;
