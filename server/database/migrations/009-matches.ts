import type { Migration } from "../migration.ts";

export const matches: Migration = async () => {};
