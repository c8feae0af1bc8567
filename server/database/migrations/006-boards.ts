import type { Migration } from "../migration.ts";

export const boards: Migration = async () => {};
