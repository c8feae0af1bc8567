import type { Kysely, Transaction } from "kysely";
import type { Tables } from "./tables.ts";

export type Dialect = "sqlite" | "postgres";

/** The database or a transaction. SQLite has one connection, so inside a transaction use only that. */
export type Db = Kysely<Tables>;

export interface Tx {
  readonly db: Transaction<Tables>;
  /** For what must not happen unless the transaction commits, such as telling a room. */
  afterCommit(effect: () => void): void;
}

export class Store {
  readonly db: Db;
  readonly dialect: Dialect;

  constructor(db: Db, dialect: Dialect) {
    this.db = db;
    this.dialect = dialect;
  }

  async transaction<Value>(work: (tx: Tx) => Promise<Value>): Promise<Value> {
    const effects: (() => void)[] = [];
    const afterCommit = (effect: () => void): void => void effects.push(effect);
    const value = await this.db.transaction().execute((db) => work({ db, afterCommit }));
    for (const effect of effects) effect();
    return value;
  }

  /** Locks the rows that a select reads until the transaction ends. SQLite's one writer has them already. */
  locking<Query extends { forUpdate(): Query }>(query: Query): Query {
    return this.dialect === "postgres" ? query.forUpdate() : query;
  }
}
