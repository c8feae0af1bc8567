import type { Migration } from "../migration.ts";

export const dailies: Migration = async () => {};
