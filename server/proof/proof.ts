import type { Core, Feature } from "../core.ts";
import type { Db } from "../database/store.ts";
import type { FinishedRow } from "../sessions/row.ts";

export interface Proof extends Feature {
  sign(db: Db, row: FinishedRow): Promise<string | null>;
}

export async function createProof(_core: Core): Promise<Proof> {
  return { sign: async () => null, routes: [] };
}
