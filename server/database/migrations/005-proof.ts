import type { Migration } from "../migration.ts";

export const proof: Migration = async () => {};
