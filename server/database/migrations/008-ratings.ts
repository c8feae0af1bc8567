import type { Migration } from "../migration.ts";

export const ratings: Migration = async () => {};
