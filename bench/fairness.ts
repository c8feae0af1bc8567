import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Operator } from "fairdeal-client/operator";
import { CLI } from "../test/harness/process.ts";
import { ABUSES, CATALOGUE } from "./fairness/abuses.ts";
import type { HogOrder } from "./fairness/hog.ts";
import { figure, markdownTable, percentile } from "./report.ts";
import { enrol } from "./server/bare-client.ts";
import { FEW_DEALS } from "./server/contender.ts";
import type { Player } from "./server/contender.ts";
import { MeasuredServer } from "./server/measured-server.ts";

const BYSTANDERS = 40;
const DRAW_EVERY_MS = 200;

/** From when each draw was due, so that a stall counts against every draw that it delays. */
async function latenciesOver(seconds: number, bystanders: readonly Player[]): Promise<number[]> {
  const latencies: number[] = [];
  const start = performance.now();
  await Promise.all(
    bystanders.map(async (bystander, index) => {
      const first = start + (DRAW_EVERY_MS * index) / bystanders.length;
      for (let due = first; due < start + seconds * 1000; due += DRAW_EVERY_MS) {
        await sleep(Math.ceil(Math.max(0, due - performance.now())));
        await bystander.act();
        latencies.push(performance.now() - due);
      }
    }),
  );
  return latencies;
}

/** Bystanders play ranked Klondike while one account, in another process, does its worst. */
export async function benchFairness({ quick }: { quick: boolean }): Promise<string> {
  const seconds = quick ? 2 : 4;
  const operatorKey = randomBytes(24).toString("hex");
  const server = await MeasuredServer.start([CLI, "serve"], {
    ...FEW_DEALS,
    FAIRDEAL_OPERATOR_KEY: operatorKey,
  });
  await new Operator(server.url, operatorKey).catalogue.publish(CATALOGUE);
  const bystanders: Player[] = [];
  while (bystanders.length < BYSTANDERS) bystanders.push(await (await enrol(server.url))());
  const hog = fork(new URL("fairness/hog.ts", import.meta.url), [server.url]);
  const exited = once(hog, "exit").then(() => Promise.reject(new Error("The hog's process exited.")));
  exited.catch(() => {});
  const answer = async (): Promise<number> =>
    (await Promise.race([once(hog, "message"), exited]))[0] as number;

  const names = Object.keys(ABUSES);
  const rounds: [string, Omit<HogOrder, "seconds">][] = [
    ["Nothing", { abuses: [] }],
    ...names.map((name): (typeof rounds)[number] => [name, { abuses: [name] }]),
    ["All of these at once", { abuses: names }],
    ["Deletes itself, with all that it has stored", { abuses: [], leave: true }],
  ];
  const rows: string[][] = [];
  try {
    await answer();
    for (const [title, order] of rounds) {
      const before = await server.settle();
      hog.send({ ...order, seconds } satisfies HogOrder);
      const sent = answer();
      const latencies = await latenciesOver(seconds, bystanders);
      const busy = ((await server.read()).mainThreadCpu - before.mainThreadCpu) / (seconds * 10_000);
      const times = [0.5, 0.99, 1].map((share) => figure(percentile(latencies, share)));
      rows.push([title, (await sent).toLocaleString("en"), `${Math.round(busy)}%`, times.join(" / ")]);
      console.error(rows.at(-1)!.join("  "));
    }
  } finally {
    hog.kill();
    await server.stop();
  }
  return markdownTable(
    ["The account", "Requests and frames", "Event loop busy", "Bystanders' p50 / p99 / longest ms"],
    rows,
  );
}
