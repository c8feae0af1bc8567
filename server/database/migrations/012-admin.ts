import type { Migration } from "../migration.ts";

export const admin: Migration = async () => {};
