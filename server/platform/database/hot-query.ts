import type { CompiledQuery, Kysely, RawBuilder } from "kysely";
import type { Tables } from "./tables.ts";

/**
 * A query that runs often. It is built once, with stand-ins for `values`, so it must pass each of them to Kysely as
 * it is. Every call must bring the same keys. A value may be a list, of texts, numbers or rows: the query is then
 * built once for each length. Building is a third of the cost of a read by key on SQLite, and more of a long query's.
 */
export type HotQuery<Values, Row> = (db: Kysely<Tables>, values: Values) => Pick<RawBuilder<Row>, "compile">;

type Binder = (values: unknown) => CompiledQuery;
type Getter = (values: unknown) => unknown;

/** Longer lists are rare, and too many to keep a query for each. */
const LONGEST_KEPT_LIST = 64;

/** By query, and then by dialect and the lengths of its lists. */
const binders = new WeakMap<object, Map<string, Binder>>();

/** `query` is a constant of its module, since what has been built from it is kept. */
export function compileHot<Values extends object, Row>(
  db: Kysely<Tables>,
  query: HotQuery<Values, Row>,
  values: Values,
): CompiledQuery<Row> {
  let shape = db.getExecutor().adapter.constructor.name;
  for (const key in values) {
    const value = values[key];
    if (!Array.isArray(value)) continue;
    if (value.length > LONGEST_KEPT_LIST) return query(db, values).compile(db);
    shape += ` ${key} ${value.length}`;
  }
  if (!binders.has(query)) binders.set(query, new Map());
  const shapes = binders.get(query)!;
  if (!shapes.has(shape))
    shapes.set(
      shape,
      binderOf((standIns) => query(db, standIns).compile(db), values),
    );
  return shapes.get(shape)!(values);
}

/** Runs a hot query. */
export async function rowsOf<Values extends object, Row>(
  db: Kysely<Tables>,
  query: HotQuery<Values, Row>,
  values: Values,
): Promise<Row[]> {
  return (await db.executeQuery(compileHot(db, query, values))).rows;
}

/** Whether a value is a number, or stands in for one. */
export function isNumeric(value: unknown): boolean {
  return (typeof value === "symbol" ? value.description : typeof value) === "number";
}

function binderOf<Values extends object>(
  compile: (standIns: Values) => CompiledQuery,
  sample: Values,
): Binder {
  const getters = new Map<unknown, Getter>();
  /** A symbol, so that a query which computes with it throws. */
  function standInFor(value: unknown, get: Getter): symbol {
    const standIn = Symbol(typeof value);
    getters.set(standIn, get);
    return standIn;
  }
  function standInsFor(fields: object, get: Getter): object {
    const standIns = Object.entries(fields).map(([key, value]: [string, unknown]) => {
      const getField: Getter = (values) => (get(values) as Record<string, unknown>)[key];
      const hasFields = Array.isArray(value) || (Array.isArray(fields) && typeof value === "object");
      return [key, hasFields ? standInsFor(value!, getField) : standInFor(value, getField)] as const;
    });
    return Array.isArray(fields) ? standIns.map(([, standIn]) => standIn) : Object.fromEntries(standIns);
  }
  const { sql, parameters, query, queryId } = compile(standInsFor(sample, (values) => values) as Values);
  const sources = parameters.map((parameter) => getters.get(parameter) ?? (() => parameter));
  return (values) => ({ sql, parameters: sources.map((get) => get(values)), query, queryId });
}
