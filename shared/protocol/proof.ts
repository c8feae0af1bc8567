import type { ErrorTable } from "./error-table.ts";

export const PROOF_ERRORS = {} as const satisfies ErrorTable;
