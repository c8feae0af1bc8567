import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { mkdtempSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test } from "@jest/globals";
import { seededRandom } from "../../shared/contract/random.ts";
import { MODE_NAMES } from "../../shared/protocol/modes.ts";
import { allow } from "../boosters/shop.ts";
import { Cluster, Deployment } from "../cluster/cluster.ts";
import { http } from "../harness/http.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import { until } from "../harness/wait.ts";
import { audit } from "./audit.ts";
import { fullDisk, nodeFaults, storeFaults } from "./faults.ts";
import type { Faults } from "./faults.ts";
import { BOOSTERS, PACKS, Player, USUAL_GAME } from "./player.ts";
import { Witness } from "./witness.ts";

// docs/testing.md explains these. By default each kind of fault strikes once.
const { FAULT_SEED = "1", FAULT_COUNT = "0", FAULT_PLAYERS = "60", FAULT_DISK } = process.env;
/** So that a mistyped FAULT_DISK cannot fill a real disk. */
const LARGEST_DISK_BYTES = 2 ** 28;
const HANG_LIMIT_MS = 600_000 + Number(FAULT_COUNT) * 30_000;
/** Guards against a hang, and measures nothing. */
const PATIENCE_MS = 90_000;
const ENVIRONMENT = { FAIRDEAL_POOL_SIZE: "16" };

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).toReversed()) await cleanUp();
});

test(
  "a cluster keeps every promise while its nodes and stores fail",
  async () => {
    const cluster = new Cluster(ENVIRONMENT);
    cleanUps.push(() => cluster.stop());
    await cluster.start();
    expect(await playThrough(cluster, [nodeFaults(cluster), storeFaults(cluster)])).toEqual([]);
  },
  HANG_LIMIT_MS,
);

test(
  "one node on SQLite keeps every promise while it fails",
  async () => {
    const node = new Deployment(ENVIRONMENT);
    const storage = FAULT_DISK ? storageOn(FAULT_DISK) : await emptyStorage("");
    cleanUps.push(storage.remove, () => node.stop());
    await node.startAlone(storage);
    const faults = { ...nodeFaults(node), ...(FAULT_DISK && fullDisk(node, storage.data)) };
    expect(await playThrough(node, [faults])).toEqual([]);
  },
  HANG_LIMIT_MS,
);

function storageOn(disk: string) {
  const { blocks, bsize } = statfsSync(disk);
  if (blocks * bsize > LARGEST_DISK_BYTES)
    throw new Error("FAULT_DISK must be a file system of 256 MB at most.");
  const data = mkdtempSync(join(disk, "fairdeal-"));
  return { data, remove: async () => rmSync(data, { recursive: true }) };
}

function randomFor(name: string) {
  return seededRandom(createHash("sha256").update(`${FAULT_SEED} ${name}`).digest("hex"));
}

/** The faults of different lanes overlap. Gives the first of the promises that were broken. */
async function playThrough(deployment: Deployment, lanes: readonly Faults[]) {
  const { db } = deployment;
  await allow(deployment, BOOSTERS, PACKS);
  const { body: tournament } = await http(deployment.url, "POST", "/v1/admin/tournaments", {
    token: OPERATOR_KEY,
    body: { name: "Faults", game: USUAL_GAME, rounds: 20, endsAt: Date.now() + HANG_LIMIT_MS },
  });
  const witness = new Witness();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  cleanUps.push(() => closing.abort());
  const world = { deployment, witness, tournament: tournament.id, closing: closing.signal };
  const players = Array.from(
    { length: Number(FAULT_PLAYERS) },
    (_, index) => new Player(world, randomFor(`player ${index}`)),
  );
  for (const player of players) await player.signIn();
  const playing = new Set(players);
  for (const player of players) void player.play().then(() => playing.delete(player));

  /** Every fault strikes in mid-play, which also shows that the service came back after the last. */
  async function playResumes() {
    const enough = witness.acknowledged.length + players.length;
    await until(() => witness.acknowledged.length > enough, PATIENCE_MS);
  }
  const struck: string[] = [];
  async function strike(faults: Faults, lane: number) {
    const random = randomFor(`lane ${lane}`);
    do {
      for (const name of random.shuffled(Object.keys(faults))) {
        await playResumes();
        await sleep(random.int(1000));
        await faults[name](random);
        process.stderr.write(`${struck.push(name)}: ${name}, after ${witness.acknowledged.length} actions\n`);
      }
    } while (struck.length < Number(FAULT_COUNT));
  }
  for (const lane of await Promise.allSettled(lanes.map(strike)))
    if (lane.status === "rejected") throw lane.reason;
  await playResumes();
  const modes = db.selectFrom("sessions").select("mode").distinct();
  await until(async () => (await modes.execute()).length === MODE_NAMES.length, PATIENCE_MS);
  // Every simulated player turns up, so until now only an outage can have made one a no-show.
  const noShows = await db.selectFrom("match_players").select("player_id").where("no_show", "=", 1).execute();
  closing.abort();
  // Whatever does not end in time is reported with the audit, which may well show why.
  await until(() => playing.size === 0, PATIENCE_MS).catch(() => {});

  // A countdown may still start sessions, and the clocks of those who walked away have yet to run out.
  await until(async () => {
    const resigning = players.map((player) => player.resignAll().catch((error) => witness.met(error)));
    await Promise.race([Promise.all(resigning), sleep(PATIENCE_MS, null, { ref: false })]);
    const counting = await db.selectFrom("matches").select("id").where("phase", "=", "countdown").execute();
    const open = await db.selectFrom("sessions").select("id").where("finished_at", "is", null).execute();
    return counting.length + open.length === 0 || sleep(2000, false);
  }, PATIENCE_MS).catch(() => {});

  const stuck = [...playing].map(({ activity }) => `A player is stuck: ${activity}.`);
  const broken = [...(await audit(deployment, witness)), ...stuck];
  const summary = {
    seed: FAULT_SEED,
    players: players.length,
    faults: tally(struck),
    boosters: tally(
      (await db.selectFrom("booster_entries").select("kind").execute()).map(({ kind }) => kind),
    ),
    acknowledged: witness.acknowledged.length,
    sessions: tally((await db.selectFrom("sessions").select("mode").execute()).map(({ mode }) => mode)),
    errors: Object.fromEntries(witness.errors),
    noShows: noShows.length,
    broken: broken.length,
  };
  process.stderr.write(`${JSON.stringify(summary)}\n`);
  return broken.slice(0, 20);
}

function tally(names: readonly string[]) {
  return Object.fromEntries([...Map.groupBy(names, String)].map(([name, { length }]) => [name, length]));
}
