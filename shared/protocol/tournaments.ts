import type { ErrorTable } from "./error-table.ts";

export const TOURNAMENT_ERRORS = {} as const satisfies ErrorTable;
