import { setTimeout as sleep } from "node:timers/promises";
import { inParallel } from "../in-parallel.ts";
import type { Enrol, Play, Player } from "./contender.ts";

export interface Enrolment {
  readonly client: string;
  readonly urls: readonly string[];
  readonly sessions: number;
  readonly plays: readonly Play[];
}

export interface Schedule {
  readonly seconds: number;
  /** Between two actions of one player. A second by default. */
  readonly everyMs?: number;
  /** The others stay idle. */
  readonly only?: Play;
}

export type LoadRequest =
  | ({ step: "enrol" } & Enrolment)
  | { step: "join" | "lag" }
  | ({ step: "play" } & Schedule);

const JOINS_AT_ONCE = 16;
/** The least time between two sends. The longer it is, the more actions a server reads each time it wakes. */
const TICK_MS = Number(process.env["BENCH_TICK_MS"] ?? 1);

let joins: { play: Play; join: () => Promise<Player> }[] = [];
let joined: { play: Play; player: Player }[] = [];
let longestLagMs = 0;

/** The players act in turn, evenly spaced. Gives the latencies. */
async function run({ seconds, everyMs = 1000, only }: Schedule): Promise<number[]> {
  const players = joined.filter(({ play }) => play === (only ?? play)).map(({ player }) => player);
  const spacingMs = everyMs / players.length;
  const latencies: number[] = [];
  /** Only while they last, so that this process keeps nothing from one action to the next, and seldom collects. */
  const turns: (Promise<void> | undefined)[] = players.map(() => undefined);
  const start = performance.now();
  longestLagMs = 0;
  for (let sent = 0; sent * spacingMs < seconds * 1000;) {
    if (start + sent * spacingMs > performance.now()) {
      await sleep(TICK_MS);
      continue;
    }
    const sentAt = performance.now();
    longestLagMs = Math.max(longestLagMs, sentAt - start - sent * spacingMs);
    const index = sent++ % players.length;
    // A player who is still waiting acts late, and the wait counts.
    const turn = Promise.resolve(turns[index]).then(async () => {
      await players[index]!.act();
      latencies.push(performance.now() - sentAt);
      if (turns[index] === turn) turns[index] = undefined;
    });
    turns[index] = turn;
  }
  await Promise.all(turns);
  return latencies;
}

process.on("disconnect", () => process.exit());
process.on("message", async (request: LoadRequest) => {
  if (request.step === "enrol") {
    const { enrol } = (await import(request.client)) as { enrol: Enrol };
    const { urls, sessions, plays } = request;
    joins = await inParallel(sessions, JOINS_AT_ONCE, async (index) => {
      const play = plays[index % plays.length]!;
      return { play, join: await enrol(urls[index % urls.length]!, play) };
    });
  } else if (request.step === "join") {
    const joinOne = async (index: number): Promise<(typeof joined)[number]> => ({
      play: joins[index]!.play,
      player: await joins[index]!.join(),
    });
    joined = joined.concat(await inParallel(joins.length, JOINS_AT_ONCE, joinOne));
  }
  process.send?.(request.step === "play" ? await run(request) : [longestLagMs]);
});
