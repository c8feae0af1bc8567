import { execFile } from "node:child_process";
import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { operatorOf } from "../admin/operator.ts";
import { owner, use } from "../boosters/shop.ts";
import { beat, start, starsIn, tiny } from "../campaigns/world.ts";
import { resign, win } from "../harness/play.ts";
import { CLI } from "../harness/process.ts";
import { TestServer } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import { until } from "../harness/wait.ts";

const fairdeal = (...args: string[]) => promisify(execFile)(process.execPath, [CLI, ...args], { env: {} });
const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).toReversed()) await cleanUp();
});

async function serverOn(storage, options = {}) {
  const server = new TestServer(storage, options);
  await server.start();
  cleanUps.push(() => server.stop());
  return server;
}

/** A SQLite server with a ranked win, a daily, a rated duel, an open game, and a catalogue with stars and boosters. */
async function playedServer() {
  const server = await serverOn(await emptyStorage(""));
  const [client, rival] = [await server.connect({ name: "李 'x' \"y\"" }), await server.connect()];
  const ranked = await client.play("ball-sort", { mode: "ranked" });
  await win(server, ranked);
  await resign(await client.play("ball-sort", { mode: "daily" }));
  await win(server, await client.play("ball-sort", { mode: "async-duel" }));
  await resign(await rival.play("ball-sort", { mode: "async-duel" }));
  const open = await client.play("klondike");
  await open.act({ type: "draw" });
  const board = await client.leaderboard("ball-sort");
  const ratings = await client.ratings.mine();

  const world = { levels: [tiny(1), tiny(2)], boosters: { extraTube: 1 } };
  const games = { "ball-sort": { packs: { world } }, klondike: {} };
  await operatorOf(server).catalogue.publish({ games });
  const buyer = await owner(server, { extraTube: 3 });
  await beat(server, buyer, "world", 1);
  const boosted = await start(buyer, "world", 2);
  await boosted.act(use("extraTube"));
  await resign(boosted);
  const figures = await operatorOf(server).analytics.pack("ball-sort", "world");

  async function expectAllOfItOn(storage) {
    await server.server.close();
    const other = await serverOn(storage, { clock: server.clock });
    const [again, rivalAgain] = [
      await other.connect({ token: client.token }),
      await other.connect({ token: rival.token }),
    ];
    expect((await again.leaderboard("ball-sort")).entries).toEqual(board.entries);
    expect([ratings.length, await again.ratings.mine()]).toEqual([1, ratings]);
    expect((await verifyReplay(await again.proof.replay(ranked.id))).ok).toBe(true);
    expect((await again.resume(open.id)).view.waste[0]).toBe(open.view.waste[0]);
    const [operator, buyerAgain] = [operatorOf(other), await other.connect({ token: buyer.token })];
    expect(await operator.analytics.pack("ball-sort", "world")).toEqual(figures);
    await beat(other, buyerAgain, "world", 2, 2);
    expect(await starsIn(buyerAgain, "world")).toEqual([3, 2]);
    for (const key of ["extraTube", "another"])
      await operator.grant(buyer.player.id, { key, booster: "extraTube", count: 3 });
    expect(await operator.boosters(buyer.player.id)).toEqual({ extraTube: 5 });
    expect(await operator.catalogue.rollBack(0)).toMatchObject({ revision: 2 });
    // New rows get numbers that the old ones do not have.
    for (const each of [again, rivalAgain])
      await resign(await each.play("ball-sort", { mode: "async-duel" }));
    expect((await again.ratings.mine())[0].rating).not.toBe(ratings[0].rating);
  }
  return { server, open, data: server.storage.data, expectAllOfItOn };
}

test("a backup taken during play restores with its accounts, results, keys and open games", async () => {
  const { open, data, expectAllOfItOn } = await playedServer();
  const file = join(data, "backup.sqlite");
  let backedUp = false;
  const backup = fairdeal("backup", file, "--data", data).finally(() => (backedUp = true));
  await until(async () => {
    await open.act({ type: "draw" });
    await open.act({ type: "undo" });
    return backedUp;
  });
  await backup;
  expect(statSync(file).mode & 0o077).toBe(0);

  const storage = await emptyStorage("");
  await fairdeal("restore", file, "--data", storage.data);
  await expectAllOfItOn(storage);
});

test("nothing is overwritten, and what is no backup is refused by cause", async () => {
  const { storage } = await serverOn(await emptyStorage(""));
  const [junk, fresh] = [join(storage.data, "junk"), join(storage.data, "fresh")];
  writeFileSync(junk, "not a database".repeat(100));
  await expect(fairdeal("backup", junk, "--data", storage.data)).rejects.toThrow(/exists already/);
  await expect(fairdeal("backup", "anywhere", "--data", fresh)).rejects.toThrow(/no database in/);
  await expect(fairdeal("restore", junk, "--data", storage.data)).rejects.toThrow(/empty folder/);
  await expect(fairdeal("restore", junk, "--data", fresh)).rejects.toThrow(/not a database/);
  expect(existsSync(join(fresh, "fairdeal.sqlite"))).toBe(false);
});

if (process.env.TEST_DATABASE_URL) {
  test("a stopped server's data moves to an empty Postgres, whole", async () => {
    const { server, data, expectAllOfItOn } = await playedServer();
    const storage = await emptyStorage();
    const move = () => fairdeal("move-to-postgres", storage.databaseUrl, "--data", data);
    await expect(move()).rejects.toThrow(/Stop it first/);
    await server.server.close();
    expect((await move()).stdout).toMatch(/Copied \d+ rows/);
    await expect(move()).rejects.toThrow(/in use/);
    await expect(server.start()).rejects.toThrow(/has moved to Postgres/);
    await expectAllOfItOn(storage);
  });
}
