import { connect } from "fairdeal-client";
import type { GameName, Result, Session } from "fairdeal-client";
import { DEFAULT_POOL_SIZE } from "../../server/play/dealer/pools.ts";
import { lastEntry } from "../../server/play/results/ledger.ts";
import type { Solver } from "../../shared/contract/solver.ts";
import { until } from "../features/deployment.ts";
import type { Deployment } from "../features/deployment.ts";
import { inParallel } from "../in-parallel.ts";
import { Chance } from "../players/chance.ts";
import { act, playAtPace, SOLVERS, storedDeal, wholeGame } from "./players.ts";

export const STAGES = {
  signIn: "Sign-in",
  dealing: "Dealing",
  start: "Start: the stored attempt, its room and its socket",
  actions: "Actions",
  settlement: "Settlement, with the last action, the receipt and four boards",
  detection: "Detection",
  reads: "Board reads: the top, and the player's rank",
} as const;
export type Stage = keyof typeof STAGES;

export interface Round {
  /** Microseconds of the whole server process. */
  readonly cpu: Record<Stage, number>;
  readonly games: readonly { readonly game: string; readonly actions: number; readonly result: Result }[];
}

export interface Crowd {
  readonly players: number;
  readonly mostActions: number;
}

/** Few, so that requests share about as few commits and turns of the event loop as they do when spread out. */
const AT_ONCE = 4;

/** Until the ranked pools that were drawn on are full again, and no other thread is at work. */
export async function restocked({ store, server }: Deployment): Promise<void> {
  for (const { game } of SOLVERS) {
    const deals = store.db
      .selectFrom("pooled_deals")
      .select((eb) => eb.fn.countAll<number>().as("count"))
      .where("pool", "like", `${game.name}/${game.defaultPreset}/ranked/%`);
    await until("the pools", async () => (await deals.executeTakeFirstOrThrow()).count >= DEFAULT_POOL_SIZE);
  }
  await server.settle();
}

/** A pool is filled to its full size only once it has been asked for a deal. */
export async function fillPools(deployment: Deployment): Promise<void> {
  for (const { game } of SOLVERS) {
    const client = await connect(deployment.server.url);
    await client.play(game.name as GameName, { mode: "ranked" });
    await client.close();
  }
  await restocked(deployment);
}

export function examined({ store }: Deployment): Promise<void> {
  return until("detection", async () => {
    const reached = await store.db.selectFrom("examined").select("entry").executeTakeFirst();
    return (reached?.entry ?? 0) >= (await lastEntry(store.db));
  });
}

/** New players play one ranked game each. They go through each stage together, so that its CPU can be told apart. */
export async function playRound(deployment: Deployment, { players, mostActions }: Crowd): Promise<Round> {
  const { server } = deployment;
  const cpu = { signIn: 0, dealing: 0, start: 0, actions: 0, settlement: 0, detection: 0, reads: 0 };
  const each = <Value>(work: (player: number) => Promise<Value>): Promise<Value[]> =>
    inParallel(players, AT_ONCE, work);
  const solverOf = (player: number): Solver => SOLVERS[player % SOLVERS.length]!;
  const gameOf = (player: number): GameName => solverOf(player).game.name as GameName;
  async function during<Value>(stage: Stage, work: () => Promise<Value>): Promise<Value> {
    const before = await server.read();
    const value = await work();
    const after = await server.read();
    const eventLoop = after.mainThreadCpu - before.mainThreadCpu;
    cpu[stage] += eventLoop;
    cpu[stage === "start" ? "dealing" : stage] += after.cpu - before.cpu - eventLoop;
    return value;
  }

  const clients = await during("signIn", () => each(() => connect(server.url)));
  const sessions = await during("start", () =>
    each(async (player) => (await clients[player]!.play(gameOf(player), { mode: "ranked" })) as Session),
  );
  await during("dealing", () => restocked(deployment));
  const chance = new Chance("real play");
  const lines = await each(async (player) => {
    const deal = await storedDeal(deployment.store.db, solverOf(player), sessions[player]!.id);
    return wholeGame(solverOf(player), deal, chance.random, mostActions);
  });
  await during("actions", () =>
    Promise.all(sessions.map((session, player) => playAtPace(session, lines[player]!.slice(0, -1), chance))),
  );

  async function finish(player: number): Promise<Result> {
    const session = sessions[player]!;
    if (session.result === null) await act(session, lines[player]!.at(-1)!);
    return session.finished;
  }
  // Detection runs every few seconds. The rest finish just after it has seen the first game.
  await during("settlement", () => finish(0));
  await during("detection", () => examined(deployment));
  const results = await during("settlement", () => each(finish));
  await during("detection", () => examined(deployment));
  await during("reads", () =>
    each(async (player) => {
      await clients[player]!.leaderboard(gameOf(player), { period: "daily" });
      if ((await clients[player]!.rank(gameOf(player))) === null) {
        throw new Error(`A result is ${results[player]!.status}, and on no board.`);
      }
    }),
  );
  await each((player) => clients[player]!.close());
  const games = results.map((result, player) => ({
    game: gameOf(player),
    actions: sessions[player]!.seq,
    result,
  }));
  return { cpu, games };
}
