import { sql } from "kysely";
import type { CompiledQuery, Kysely, QueryResult, Transaction } from "kysely";
import { compileOnce } from "./hot-query.ts";
import type { Binder, HotQuery } from "./hot-query.ts";
import type { Tables } from "./tables.ts";

export type Dialect = "sqlite" | "postgres";

/** The database or a transaction. SQLite has one connection, so inside a transaction use only that. */
export type Db = Kysely<Tables>;

export interface Tx {
  readonly db: Transaction<Tables>;
  /** For what must not happen unless the transaction commits, such as telling a room. */
  afterCommit(effect: () => void): void;
}

/** A node's own way to the database. It never waits behind requests, and once lost it does not come back. */
export interface Line {
  readonly db: Db;
  close(): Promise<void>;
}

/** Gives null while another server has the database to itself. */
export type LineOpener = (onLost: () => void) => Promise<Line | null>;

/** Runs a query on the spot, or gives null if it must wait its turn. */
export type Shortcut = <Row>(query: CompiledQuery<Row>) => QueryResult<Row> | null;

export class Store {
  readonly db: Db;
  readonly dialect: Dialect;
  readonly #opener: LineOpener;
  readonly #shortcut: Shortcut | undefined;
  readonly #binders = new Map<object, unknown>();
  #line: Line | null = null;

  constructor(db: Db, dialect: Dialect, opener: LineOpener, shortcut?: Shortcut) {
    this.db = db;
    this.dialect = dialect;
    this.#opener = opener;
    this.#shortcut = shortcut;
  }

  /** `query` is a constant of its module: the store keeps what it has built from it. */
  async run<Values extends object, Row>(
    query: HotQuery<Values, Row>,
    values: Values,
    db: Db = this.db,
  ): Promise<QueryResult<Row>> {
    let bind = this.#binders.get(query) as Binder<Values, Row> | undefined;
    if (bind === undefined) this.#binders.set(query, (bind = compileOnce(query, values, this.db)));
    const bound = bind(values);
    return (db.isTransaction ? null : this.#shortcut?.(bound)) ?? db.executeQuery(bound);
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
    const writable =
      this.dialect === "postgres" ? sql`current_setting('transaction_read_only') = 'off'` : sql`true`;
    return sql`select 1 where ${writable}`.execute(this.db).then(
      ({ rows }) => rows.length > 0,
      () => false,
    );
  }

  /** Opens this node's line, in place of any that it had. */
  async openLine(onLost: () => void): Promise<Db | null> {
    // A connection to a host that has vanished may take long to close.
    void this.#line?.close();
    this.#line = null;
    this.#line = await this.#opener(onLost);
    return this.#line?.db ?? null;
  }

  async close(): Promise<void> {
    await Promise.all([this.db.destroy(), this.#line?.close()]);
  }

  async transaction<Value>(work: (tx: Tx) => Promise<Value>): Promise<Value> {
    const effects: (() => void)[] = [];
    const afterCommit = (effect: () => void): void => void effects.push(effect);
    const value = await this.db.transaction().execute((db) => work({ db, afterCommit }));
    for (const effect of effects) effect();
    return value;
  }
}
