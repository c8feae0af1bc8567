/** SQLite's and Postgres's codes for a store that is away, full or busy, and Node's for a lost connection. */
const OUTAGE_CODE =
  /^(SQLITE_(FULL|IOERR|BUSY|LOCKED|READONLY|CANTOPEN)|08|53|57|40|55P03|25P03|25006|58030|E(CONN|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|(HOST|NET)UNREACH))/;
/** What the drivers and Kysely say, without a code, of a connection that has gone or a pool that has closed. */
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client (has encountered a connection error|was closed)|Cannot use a pool after|Postgres connection has been discarded|driver has already been destroyed|The database connection is not open)/;

/** Whether the same work may succeed once a store is back, as opposed to a fault in the code. */
export function isOutage(error: unknown): boolean {
  if (typeof error !== "object" || error === null) return false;
  const { code, message } = error as { code?: unknown; message?: unknown };
  return OUTAGE_CODE.test(String(code)) || OUTAGE_MESSAGE.test(String(message));
}
