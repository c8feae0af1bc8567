import type { Socket } from "node:net";
import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import type { Logger } from "pino";
import type { Db, Line } from "./store.ts";

const CONNECT_TIMEOUT_MS = 3000;
/** A frozen node's open transaction would otherwise hold its locks against the nodes that take over. */
const IDLE_IN_TRANSACTION_MS = 3000;
/** Shorter, so that the transactions which a frozen node has queued for a lock do not hold it one after another. */
const LOCK_WAIT_MS = 2500;
/** A connection that is in use and silent for this long leads to a host that has frozen or vanished. */
const SILENCE_MS = 10_000;

function poolOf(connectionString: string, onLost: (error: Error) => void, config: pg.PoolConfig): pg.Pool {
  // Times and counts are bigint or numeric, and all fit a JavaScript number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString,
    types,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    ...config,
  });
  // Without listeners, a connection that the server ends would end this process.
  pool.on("error", () => {});
  return pool.on("connect", (client) => client.on("error", onLost));
}

/** Not `query_timeout`, which would hand the connection on with its query, or its transaction, still open. */
function droppingSilent(pool: pg.Pool): pg.Pool {
  const socketOf = (client: pg.PoolClient): Socket => client.connection.stream as Socket;
  return pool
    .on("connect", (client) => socketOf(client).on("timeout", () => socketOf(client).destroy()))
    .on("acquire", (client) => socketOf(client).setTimeout(SILENCE_MS))
    .on("release", (_error, client) => socketOf(client).setTimeout(0));
}

function over(pool: pg.Pool): Db {
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

/** For requests and jobs, none of which may wait long. */
export function postgresPool(url: string, log: Logger): Db {
  const lost = (error: Error): void => log.warn({ cause: error.message }, "database connection lost");
  const limits = { idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS, lock_timeout: LOCK_WAIT_MS };
  return over(droppingSilent(poolOf(url, lost, limits)));
}

/** For work that takes as long as it takes, such as a migration. */
export function patientPostgres(url: string): Db {
  return over(poolOf(url, () => {}, {}));
}

export function postgresLine(url: string, onLost: () => void): Promise<Line> {
  const limits = { idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS };
  const pool = over(droppingSilent(poolOf(url, onLost, limits)));
  const closing = Promise.withResolvers<void>();
  return new Promise((resolve, reject) => {
    // Kysely lends one connection for as long as a callback runs.
    const closed: Promise<void> = pool
      .connection()
      .execute((db) => {
        resolve({ db, close: () => (closing.resolve(), closed) });
        return closing.promise;
      })
      .catch(reject)
      .finally(() => pool.destroy());
  });
}
