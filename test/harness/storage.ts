import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

export interface Storage {
  readonly data: string;
  readonly databaseUrl?: string;
  /** Tests can share one Redis, since a server's keys and channels begin with an id from its database. */
  readonly redisUrl?: string;
  remove(): Promise<void>;
}

async function administer(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty store: SQLite, or a new database on the Postgres server that TEST_DATABASE_URL names, with any TEST_REDIS_URL. */
export async function emptyStorage(
  serverUrl = process.env.TEST_DATABASE_URL,
  redisUrl = process.env.TEST_REDIS_URL || undefined,
): Promise<Storage> {
  const data = mkdtempSync(join(tmpdir(), "fairdeal-"));
  const removeFolder = async () => rmSync(data, { recursive: true, force: true });
  if (!serverUrl) return { data, remove: removeFolder };

  const name = `fairdeal_${randomBytes(6).toString("hex")}`;
  await administer(serverUrl, `create database ${name}`);
  const url = new URL(serverUrl);
  url.pathname = `/${name}`;
  return {
    data,
    databaseUrl: url.href,
    redisUrl,
    remove: () => administer(serverUrl, `drop database ${name} with (force)`).finally(removeFolder),
  };
}
