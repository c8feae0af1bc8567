import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "fairdeal-client";
import type { Client, GameName, Session } from "fairdeal-client";
import { Redis } from "ioredis";
import { inParallel } from "../in-parallel.ts";
import { act, SOLVERS } from "../real-play/players.ts";
import { figure, markdownTable } from "../report.ts";
import { Deployment } from "./deployment.ts";

const SESSIONS_PER_PLAYER = 10;
const PLAYERS_AT_ONCE = 8;
/** Enough for the code to be compiled and the caches to be full. */
const WARM_UP_SESSIONS = 3000;
/** An empty room lingers 20 s, the journal forgets it within 20 more, and a rate limit's count lasts 60. */
const AFTERMATH_MS = 65_000;

/** Ten sessions, ended in each way that there is, and a lobby. */
async function visit(url: string, player: number): Promise<void> {
  const client = await connect(url);
  const game = SOLVERS[player % SOLVERS.length]!.game.name as GameName;
  await neverSeated(url, client, game);
  (await client.play(game)).close();
  for (let played = 2; played < SESSIONS_PER_PLAYER; played++) {
    let session = (await client.play(game, { mode: played === 2 ? "ranked" : "practice" })) as Session;
    await act(session, session.legalActions()[0]!);
    if (played === 3) session = await client.resume(session.id);
    await act(session, { type: "resign" });
    await session.finished;
  }
  await (await client.matches.create(game)).leave();
  await client.close();
}

async function neverSeated(url: string, { token }: Client, game: string): Promise<void> {
  const response = await fetch(`${url}/v1/sessions`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ game, mode: "practice" }),
  });
  const reply = await response.text();
  if (!response.ok) throw new Error(`A start was refused: ${reply}`);
}

/**
 * What is left in the server's memory after many short sessions. With TEST_DATABASE_URL it runs on Postgres,
 * and with TEST_REDIS_URL too it counts all keys and channels there, so nothing else should use that Redis.
 */
export async function benchChurn({ quick }: { quick: boolean }): Promise<string> {
  const sessions = quick ? 10_000 : 100_000;
  const postgres = process.env.TEST_DATABASE_URL ?? "";
  const redisUrl = (postgres && process.env.TEST_REDIS_URL) || undefined;
  const redis = redisUrl === undefined ? null : new Redis(redisUrl);
  return Deployment.with(postgres, async (deployment) => {
    await deployment.start({ REDIS_URL: redisUrl });
    const { server } = deployment;
    async function leftAfter(count: number): Promise<string[]> {
      await inParallel(count / SESSIONS_PER_PLAYER, PLAYERS_AT_ONCE, (player) => visit(server.url, player));
      await sleep(AFTERMATH_MS);
      const { heapBytes } = await server.read("collect");
      const counts = redis ? [await redis.dbsize(), (await redis.pubsub("CHANNELS")).length] : [];
      return [heapBytes / 2 ** 20, ...counts].map(figure);
    }
    return markdownTable(
      ["After", "Heap, MB", ...(redis ? ["Redis keys", "Redis channels"] : [])],
      [
        ["Warming up", ...(await leftAfter(WARM_UP_SESSIONS))],
        [`${sessions.toLocaleString("en")} more sessions`, ...(await leftAfter(sessions))],
      ],
    );
  }).finally(() => redis?.disconnect());
}
