import type { Socket } from "node:net";
import { Kysely, PostgresDialect } from "kysely";
import type { PostgresPool } from "kysely";
import pg from "pg";
import type { Logger } from "pino";
import type { Db, OwnConnection, ConnectionOpener } from "./store.ts";

const CONNECT_TIMEOUT_MS = 3000;
/** A frozen node's open transaction would otherwise hold its locks against the nodes that take over. */
const IDLE_LIMIT = "set idle_in_transaction_session_timeout = 3000";
/** Shorter, so that the transactions which a frozen node has queued for a lock do not hold it one after another. */
const LOCK_WAIT_LIMIT = "set lock_timeout = 2500";
/** A connection that is in use and silent for this long leads to a host that has frozen or vanished. */
const SILENCE_MS = 10_000;
/** Postgres's code for a write that has reached a standby, or a primary that has been demoted. */
const READ_ONLY = "25006";

/** The driver reads these modes as `verify-full`, but warns at length that its next version will check less. */
function verifyingFully(url: string): string {
  if (url.includes("uselibpqcompat=true")) return url;
  return url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)\b/, "verify-full");
}

function poolOf(url: string, config: pg.PoolConfig = {}, onLost: (error: Error) => void = () => {}): pg.Pool {
  // Times and counts are bigint or numeric, and all fit a JavaScript number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: verifyingFully(url),
    types,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    ...config,
  });
  // Without listeners, a connection that the server ends would end this process.
  pool.on("error", () => {});
  return pool.on("connect", (client) => client.on("error", onLost));
}

/** A pool whose connections never wait long. `onLost` hears of one that has ended, or can no longer write. */
function impatientPool(url: string, limits: readonly string[], onLost: (error: Error) => void): pg.Pool {
  const socketOf = (client: pg.ClientBase): Socket => (client as pg.Client).connection.stream as Socket;
  async function onConnect(client: pg.ClientBase): Promise<void> {
    // Not `query_timeout`, which would hand the connection on with its query, or its transaction, still open.
    socketOf(client)
      .setTimeout(SILENCE_MS)
      .on("timeout", () => socketOf(client).destroy());
    (client as pg.Client).connection.on("errorMessage", (error: pg.DatabaseError) => {
      if (error.code === READ_ONLY) onLost(error);
    });
    // As statements, since poolers refuse or drop these among a connection's startup parameters.
    await client.query(limits.join("; "));
  }
  return poolOf(url, { onConnect }, onLost)
    .on("acquire", (client) => socketOf(client).setTimeout(SILENCE_MS))
    .on("release", (_error, client) => socketOf(client).setTimeout(0));
}

/** After a failover, any of a pool's connections may lead to the old primary, so all are replaced together. */
class RenewablePool implements PostgresPool {
  readonly options: pg.PoolOptions;
  readonly #pool: pg.Pool;
  #current = new WeakSet<pg.PoolClient>();

  constructor(pool: pg.Pool) {
    this.options = pool.options;
    this.#pool = pool.on("connect", (client) => this.#current.add(client));
  }

  renew(): void {
    this.#current = new WeakSet();
  }

  async connect(): Promise<pg.PoolClient> {
    for (;;) {
      const client = await this.#pool.connect();
      if (this.#current.has(client)) return client;
      client.release(true);
      // A host that has vanished would never close its end.
      client.connection.stream.destroy();
    }
  }

  end(): Promise<void> {
    return this.#pool.end();
  }
}

function over(pool: PostgresPool): Db {
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

/** The pool for requests and jobs, and the way to a node's own connection. */
export function connectPostgres(url: string, log: Logger): { db: Db; openOwn: ConnectionOpener } {
  const pool: RenewablePool = new RenewablePool(
    impatientPool(url, [IDLE_LIMIT, LOCK_WAIT_LIMIT], ({ message }) => {
      log.warn({ cause: message }, "database connection lost");
      pool.renew();
    }),
  );
  // A node opens its own connection after each outage, and the address may then lead to another server.
  return { db: over(pool), openOwn: (onLost) => ownConnection(url, onLost).finally(() => pool.renew()) };
}

/** For work that takes as long as it takes, such as a migration. */
export function patientPostgres(url: string): Db {
  return over(poolOf(url));
}

/** Throws unless each connection keeps a session of its own, on which a node's lock and limits depend. */
export async function requireSessions(url: string): Promise<void> {
  const pool = poolOf(url, { query_timeout: SILENCE_MS });
  const clients: pg.PoolClient[] = [];
  try {
    clients.push(await pool.connect());
    clients.push(await pool.connect());
    const backends: unknown[] = [];
    for (const client of clients.flatMap((each) => [each, each]))
      backends.push((await client.query("select pg_backend_pid() as pid")).rows[0].pid);
    const [one, oneAgain, other, otherAgain] = backends;
    if (one === other || one !== oneAgain || other !== otherAgain)
      throw new Error("a pooler shares its sessions between clients");
  } finally {
    for (const client of clients) client.release(true);
    await pool.end();
  }
}

function ownConnection(url: string, onLost: () => void): Promise<OwnConnection> {
  const pool = over(impatientPool(url, [IDLE_LIMIT], onLost));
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
