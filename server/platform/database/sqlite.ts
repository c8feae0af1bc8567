import { chmodSync, closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { SqliteDialect, SqliteQueryCompiler } from "kysely";
import type { SelectModifierNode, SqliteStatement } from "kysely";

/** More than the server has queries; only lists of varying length can fill it. */
const MAX_PREPARED = 1000;
/** A checkpoint holds the event loop, for 20 ms and more with SQLite's default of 1,000 scattered pages. */
const PAGES_PER_CHECKPOINT = 250;

class SqliteCompiler extends SqliteQueryCompiler {
  /**
   * SQLite's planner peeks at the value of a bare `?`, and must then parse the statement anew for every run, which
   * takes longer than most runs do. The sign hides it. So a partial index's constants must be written out.
   */
  protected override getCurrentParameterPlaceholder(): string {
    return "+?";
  }

  /** Leaves out `forUpdate`, `forShare` and `skipLocked`. SQLite's one writer holds every row already. */
  protected override visitSelectModifier(node: SelectModifierNode): void {
    if (!/^(For|SkipLocked)/.test(node.modifier ?? "")) super.visitSelectModifier(node);
  }
}

class LocklessDialect extends SqliteDialect {
  override createQueryCompiler(): SqliteCompiler {
    return new SqliteCompiler();
  }
}

export function sqliteFile(folder: string): string {
  return join(folder, "fairdeal.sqlite");
}

/** A volume may be writable and yet another user's, as in Kubernetes, or have no modes at all. */
function restrictIfOurs(path: string, mode: number): void {
  try {
    chmodSync(path, mode);
  } catch (error) {
    if (!/^(EPERM|ENOTSUP)$/.test(String((error as NodeJS.ErrnoException).code))) throw error;
  }
}

/** Neither creates nor changes the database. */
export function readSqlite(folder: string): SqliteDialect {
  return new LocklessDialect({ database: new Database(sqliteFile(folder), { readonly: true }) });
}

export function connectSqlite(folder: string): SqliteDialect {
  // The database holds signing keys and unplayed deals. SQLite gives its side files the same mode.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  restrictIfOurs(folder, 0o700);
  closeSync(openSync(sqliteFile(folder), "a", 0o600));
  restrictIfOurs(sqliteFile(folder), 0o600);

  const database = new Database(sqliteFile(folder));
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = FULL");
  database.pragma(`wal_autocheckpoint = ${PAGES_PER_CHECKPOINT}`);
  database.pragma("foreign_keys = ON");

  // Kysely prepares a statement for every query, which costs more than running most of them.
  const prepared = new Map<string, SqliteStatement>();
  function prepare(sql: string): SqliteStatement {
    let statement = prepared.get(sql);
    if (statement === undefined) {
      if (prepared.size >= MAX_PREPARED) prepared.clear();
      // A deferred transaction fails, instead of waiting, if a command writes beside the server.
      statement = database.prepare(sql === "begin" ? "begin immediate" : sql);
      prepared.set(sql, statement);
    }
    return statement;
  }

  return new LocklessDialect({
    database: {
      prepare,
      close: () => void database.close(),
      get inTransaction() {
        return database.inTransaction;
      },
    },
  });
}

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
