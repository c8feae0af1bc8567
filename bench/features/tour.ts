import { join } from "node:path";
import { connect } from "fairdeal-client";
import type { Client } from "fairdeal-client";
import type { Browser } from "playwright-core";
import { isShared } from "../../server/platform/database/dialect.ts";
import { solver as ballSort } from "../../shared/games/ball-sort/solver.ts";
import { MAX_SESSION_ACTIONS } from "../../shared/protocol/limits.ts";
import { inParallel } from "../in-parallel.ts";
import { timeBoardReads, timeClosing, timeNewDay, timeRecomputing } from "./contests.ts";
import type { Deployment } from "./deployment.ts";
import { timeHistory, timeRemoval } from "./history.ts";
import { lengthen, openSessions, timeLatePlay, timeResume, timeSettling } from "./long-sessions.ts";
import { playPractice, timeVerifying } from "./replays.ts";
import { Stopwatch } from "./stopwatch.ts";
import type { Timing } from "./stopwatch.ts";
import { loadWorld } from "./world.ts";
import type { World } from "./world.ts";

export interface Sizes extends World {
  readonly actions: number;
  readonly mostActions: number;
  /** None where the database makes no difference. */
  readonly replays: number;
}

const SAMPLES = 5;
/** The largest that leaves the pools that nobody asks for empty, so that no dealing goes on behind the timings. */
const POOL_SIZE = 7;
export const NEARLY_MOST_ACTIONS = MAX_SESSION_ACTIONS - 10;

async function timeStarts(watch: Stopwatch, { server }: Deployment, { players }: World): Promise<void> {
  const [first, ...clients] = await inParallel(SAMPLES + 1, 1, () => connect(server.url));
  await first!.play("ball-sort", { mode: "ranked" });
  await server.settle();
  await watch.time(
    "A ranked start (players)",
    players,
    (sample) => clients[sample]!.play("ball-sort", { mode: "ranked" }),
    SAMPLES,
  );
  for (const client of [first!, ...clients]) await client.close();
  await server.settle();
}

async function timePageLoad(
  watch: Stopwatch,
  { server }: Deployment,
  browser: Browser,
  { players }: World,
): Promise<void> {
  await using page = await browser.newPage();
  await watch.time("The first page load, in Chromium (players)", players, async () => {
    await page.goto(server.url);
    await page.getByRole("button", { name: "Play Klondike" }).waitFor();
  });
}

/** Takes one database from empty to the given sizes, and times each feature on it. */
export async function tour(deployment: Deployment, sizes: Sizes, browser: Browser | null): Promise<Timing[]> {
  const watch = new Stopwatch(deployment);
  let client!: Client;
  await watch.timeLaunch("Launch on an empty database, to the first deal", 0, {}, async () => {
    client = await connect(deployment.server.url);
    (await client.play("klondike")).close();
  });
  const { store } = deployment;
  const model = await playPractice(store.db, client, ballSort);
  const long = await openSessions(client, sizes.actions);
  const longest = await openSessions(client, sizes.mostActions);
  await client.close();
  await deployment.stop();

  await loadWorld(store, sizes, model);
  for (const sessions of [long, longest]) await lengthen(store.db, sessions);
  const env = { FAIRDEAL_POOL_SIZE: String(POOL_SIZE) };
  await watch.timeLaunch(
    "Launch on a full database, to a sign-in (players)",
    sizes.players,
    env,
    async () => {
      client = await connect(deployment.server.url, { token: client.token });
    },
  );
  if (browser !== null) await timePageLoad(watch, deployment, browser, sizes);
  await timeStarts(watch, deployment, sizes);
  await timeNewDay(watch, deployment, sizes);
  await timeClosing(watch, deployment, sizes);
  await timeRecomputing(watch, deployment, sizes);
  await timeBoardReads(watch, client, sizes);
  await watch.time(
    "The console's figures (players)",
    sizes.players,
    () => deployment.operator.figures(),
    SAMPLES,
  );
  if (!isShared(store.db)) {
    await watch.time("`fairdeal backup` beside the server (players)", sizes.players, () =>
      deployment.command("backup", join(deployment.folder, "backup")),
    );
  }
  await timeLatePlay(watch, await timeResume(watch, client, "Resume from the log (actions)", long));
  const resumed = await timeResume(watch, client, "Resume the longest session allowed (actions)", longest);
  await timeSettling(watch, "Settle the longest session allowed (actions)", resumed);
  await timeHistory(watch, client, sizes);
  if (sizes.replays > 0) await timeVerifying(watch, deployment, client, sizes.replays);
  await timeRemoval(watch, deployment, client, sizes);
  await client.close();
  return watch.timings;
}
