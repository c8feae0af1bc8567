import { PostgresDialect } from "kysely";
import pg from "pg";
import type { Logger } from "pino";

/** A frozen node's open transaction would otherwise hold its locks against the nodes that take over. */
const IDLE_IN_TRANSACTION_MS = 3000;
const CONNECT_TIMEOUT_MS = 3000;

export function postgresDialect(connectionString: string, log: Logger): PostgresDialect {
  // Times and counts are bigint or numeric, and all fit a JavaScript number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  const pool = new pg.Pool({
    connectionString,
    types,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS,
  });
  // Without listeners, a connection that the server ends would end this process.
  const lost = (error: Error): void => log.warn({ cause: error.message }, "database connection lost");
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", lost));
  return new PostgresDialect({ pool });
}
