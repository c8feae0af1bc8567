import { join } from "node:path";
import Database from "better-sqlite3";
import { restrictIfOurs } from "./sqlite.ts";

/**
 * Keeps a second server off a data folder, and gives the function that lets it on; or null if one is there.
 * Node has no file locks, so this borrows SQLite's, which the system frees when their process dies.
 */
export function lockFolder(folder: string): (() => void) | null {
  const file = join(folder, "server.lock");
  const lock = new Database(file, { timeout: 0 });
  try {
    lock.pragma("journal_mode = memory");
    lock.exec("begin exclusive");
    restrictIfOurs(file, 0o600);
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Database.SqliteError && error.code === "SQLITE_BUSY") return null;
    throw error;
  }
}
