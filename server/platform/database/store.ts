import { sql } from "kysely";
import type { Kysely, QueryResult, Transaction } from "kysely";
import { isShared } from "./dialect.ts";
import { compileHot } from "./hot-query.ts";
import type { HotQuery } from "./hot-query.ts";
import { SharedCommits } from "./shared-commits.ts";
import type { Tables } from "./tables.ts";

export type Dialect = "sqlite" | "postgres";

/** The database or a transaction. SQLite has one connection, so inside a transaction use only that. */
export type Db = Kysely<Tables>;

export interface Tx {
  readonly db: Transaction<Tables>;
  /** For a last step, which holds a lock that many want and so should hold it for as short a time as it can. */
  beforeCommit(step: () => Promise<void>): void;
  /** For what must not happen unless the transaction commits, such as telling a room. */
  afterCommit(effect: () => void): void;
}

/** A node's own connection to the database. It never waits behind requests, and once lost it does not come back. */
export interface OwnConnection {
  readonly db: Db;
  close(): Promise<void>;
}

/** Gives null while another server has the database to itself. */
export type ConnectionOpener = (onLost: () => void) => Promise<OwnConnection | null>;

/** As many starts as can have their rooms made in a few milliseconds. */
const SHARERS_PER_COMMIT = 16;

export class Store {
  readonly db: Db;
  readonly #opener: ConnectionOpener;
  readonly #shared = new SharedCommits<(tx: Tx) => Promise<unknown>, unknown>(
    (works) =>
      this.transaction(async (tx) => {
        const values: unknown[] = [];
        for (const work of works) values.push(await work(tx));
        return values;
      }),
    () => 1 / SHARERS_PER_COMMIT,
  );
  #own: OwnConnection | null = null;

  constructor(db: Db, opener: ConnectionOpener) {
    this.db = db;
    this.#opener = opener;
  }

  async run<Values extends object, Row>(
    query: HotQuery<Values, Row>,
    values: Values,
    db: Db = this.db,
  ): Promise<QueryResult<Row>> {
    return db.executeQuery(compileHot(db, query, values));
  }

  async first<Values extends object, Row>(
    query: HotQuery<Values, Row>,
    values: Values,
    db?: Db,
  ): Promise<Row | undefined> {
    return (await this.run(query, values, db)).rows[0];
  }

  /** Whether the database answers, and is not a standby or a primary that has been demoted. */
  async isWritable(): Promise<boolean> {
    const writable = isShared(this.db) ? sql`current_setting('transaction_read_only') = 'off'` : sql`true`;
    return sql`select 1 where ${writable}`.execute(this.db).then(
      ({ rows }) => rows.length > 0,
      () => false,
    );
  }

  /** Opens this node's own connection, in place of any that it had. */
  async openOwnConnection(onLost: () => void): Promise<Db | null> {
    // A connection to a host that has vanished may take long to close.
    void this.#own?.close();
    this.#own = null;
    this.#own = await this.#opener(onLost);
    return this.#own?.db ?? null;
  }

  async close(): Promise<void> {
    await Promise.all([this.db.destroy(), this.#own?.close()]);
  }

  /**
   * For short work that comes in rushes, each of which SQLite would write to the disk by itself. Postgres shares
   * that cost without help. `work` is run again if another's in its transaction throws.
   */
  sharedTransaction<Value>(work: (tx: Tx) => Promise<Value>): Promise<Value> {
    return isShared(this.db) ? this.transaction(work) : (this.#shared.add(work) as Promise<Value>);
  }

  async transaction<Value>(work: (tx: Tx) => Promise<Value>): Promise<Value> {
    const effects: (() => void)[] = [];
    const afterCommit = (effect: () => void): void => void effects.push(effect);
    const lastSteps: (() => Promise<void>)[] = [];
    const beforeCommit = (step: () => Promise<void>): void => void lastSteps.push(step);
    const value = await this.db.transaction().execute(async (db) => {
      const made = await work({ db, beforeCommit, afterCommit });
      for (const step of lastSteps) await step();
      return made;
    });
    for (const effect of effects) effect();
    return value;
  }
}
