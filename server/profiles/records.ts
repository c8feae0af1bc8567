import type { Db } from "../database/store.ts";

export const RECORDS: Record<string, (db: Db, playerId: string) => AsyncIterable<object[]>> = {};
