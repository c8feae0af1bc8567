import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Client, GameName, Session } from "fairdeal-client";
import type { Db } from "../../server/platform/database/store.ts";
import type { Solver } from "../../shared/contract/solver.ts";
import { inParallel } from "../in-parallel.ts";
import { Chance } from "../players/chance.ts";
import { act, SOLVERS, storedDeal, wholeGame } from "../real-play/players.ts";
import type { Deployment } from "./deployment.ts";
import type { Stopwatch } from "./stopwatch.ts";

/** The verifier remembers nothing from one file to the next, so copies cost it as much as other games. */
const DISTINCT_GAMES = 30;
/** Under the frames that a socket may send at once. */
const MOST_ACTIONS = 280;

/** A whole practice game, as fast as the server takes it. Gives its id. */
export async function playPractice(db: Db, client: Client, solver: Solver): Promise<string> {
  const session = (await client.play(solver.game.name as GameName)) as Session;
  const deal = await storedDeal(db, solver, session.id);
  for (const action of wholeGame(solver, deal, new Chance(session.id).random, MOST_ACTIONS)) {
    await act(session, action);
  }
  if (session.deadEnd !== null) await act(session, { type: "resign" });
  await session.finished;
  return session.id;
}

/** Runs the command on a folder of replays of all three games. It exits with an error if one does not hold. */
export async function timeVerifying(
  watch: Stopwatch,
  deployment: Deployment,
  client: Client,
  count: number,
): Promise<void> {
  const { store, folder } = deployment;
  const texts = await inParallel(DISTINCT_GAMES, DISTINCT_GAMES, async (index) => {
    const id = await playPractice(store.db, client, SOLVERS[index % SOLVERS.length]!);
    return JSON.stringify(await client.proof.replay(id));
  });
  const replays = join(folder, "replays");
  mkdirSync(replays);
  for (let index = 0; index < count; index++)
    writeFileSync(join(replays, `${index}.json`), texts[index % texts.length]!);
  await watch.timeOffline("`fairdeal verify` (replays)", count, () => deployment.command("verify", replays));
}
