import type { Migration } from "../migration.ts";

export const integrity: Migration = async () => {};
