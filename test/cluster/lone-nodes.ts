import { afterEach, expect } from "@jest/globals";
import { connect } from "fairdeal-client";
import { resign } from "../harness/play.ts";
import { freePort, spawnServer } from "../harness/process.ts";
import { emptyStorage } from "../harness/storage.ts";
import type { Storage } from "../harness/storage.ts";
import { DRAW } from "./drawers.ts";

/** Run in reverse after each test of a file that imports this. */
export const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).toReversed()) await cleanUp();
});

/** A new database on a Postgres server, or with "" a folder for SQLite. */
export async function newStorage(postgresUrl: string) {
  const storage = await emptyStorage(postgresUrl, "");
  cleanUps.push(storage.remove);
  return storage;
}

/** The same database, through a pooler's or a proxy's port. */
export function through({ url }: { url: string }, storeUrl: string) {
  return Object.assign(new URL(storeUrl), { port: new URL(url).port }).href;
}

export async function startNode(storage: Storage, environment = {}, launcher: string[] = []) {
  const node = await spawnServer(storage, await freePort(), environment, launcher);
  cleanUps.push(() => node.kill());
  return node;
}

/** Asserts that a start fails with one line and nothing else, and gives that line. */
export async function refusalOf(storage: Storage, environment = {}, launcher: string[] = []) {
  const failure = await startNode(storage, environment, launcher).catch(({ message }) => message);
  expect(failure).toMatch(/^The server exited:\n.+\n$/);
  return failure.split("\n")[1] as string;
}

export async function playOn(url: string, token?: string) {
  const client = await connect(url, { token });
  cleanUps.push(() => client.close());
  return { client, session: await client.play("klondike") };
}

export async function expectAGameOn({ url }: { url: string }) {
  const { session } = await playOn(url);
  await session.act(DRAW);
  expect(await resign(session)).toMatchObject({ moves: 1 });
}
