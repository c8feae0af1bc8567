/**
 * Every table, by name. The folder that owns a table adds it here with `declare module`, so the database
 * knows no feature. Times are milliseconds since 1970, flags are 0 or 1, and JSON is text, so that SQLite
 * and Postgres agree.
 */
export interface Tables {}
