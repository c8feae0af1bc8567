import type { Migration } from "../migration.ts";

export const dealer: Migration = async () => {};
