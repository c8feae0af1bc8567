import type { ErrorTable } from "./error-table.ts";

export const BOARD_ERRORS = {} as const satisfies ErrorTable;
