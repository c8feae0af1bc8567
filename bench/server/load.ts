import { setTimeout as sleep } from "node:timers/promises";
import { inParallel } from "../in-parallel.ts";
import type { Enrol, Player } from "./contender.ts";

export type LoadRequest =
  | {
      readonly step: "enrol";
      readonly client: string;
      readonly urls: readonly string[];
      readonly sessions: number;
    }
  | { readonly step: "join" }
  | { readonly step: "play"; readonly seconds: number };

const JOINS_AT_ONCE = 16;

let joins: (() => Promise<Player>)[] = [];
let players: Player[] = [];

/** Each player draws once a second, at an even share of the second. Gives the latencies. */
async function play(seconds: number): Promise<number[]> {
  const latencies: number[] = [];
  const turns = players.map(() => Promise.resolve());
  const start = performance.now();
  for (let sent = 0; sent < players.length * seconds;) {
    if (start + (sent * 1000) / players.length > performance.now()) {
      await sleep(1);
      continue;
    }
    const index = sent++ % players.length;
    const sentAt = performance.now();
    // A player who is still waiting draws late, and the wait counts.
    turns[index] = turns[index]!.then(async () => {
      await players[index]!.draw();
      latencies.push(performance.now() - sentAt);
    });
  }
  await Promise.all(turns);
  return latencies;
}

process.on("disconnect", () => process.exit());
process.on("message", async (request: LoadRequest) => {
  if (request.step === "enrol") {
    const { enrol } = (await import(request.client)) as { enrol: Enrol };
    const { urls, sessions } = request;
    joins = await inParallel(sessions, JOINS_AT_ONCE, (index) => enrol(urls[index % urls.length]!));
  } else if (request.step === "join") {
    players = await inParallel(joins.length, JOINS_AT_ONCE, (index) => joins[index]!());
  }
  process.send?.(request.step === "play" ? await play(request.seconds) : []);
});
