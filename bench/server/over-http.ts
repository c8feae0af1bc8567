import { markdownTable, median } from "../report.ts";
import { CONTENDERS, FEW_DEALS } from "./contender.ts";
import type { Contender } from "./contender.ts";
import { enrol } from "./http-client.ts";
import { MeasuredServer } from "./measured-server.ts";
import { cellsOf, COLUMNS, DRAWS, FULL, ROUNDS, QUICK } from "./side-by-side.ts";
import { measure } from "./workload.ts";

const here = (path: string): string => new URL(path, import.meta.url).pathname;

const EXPRESS: Contender = {
  title: "A bare Express route, nothing stored",
  server: [here("express-server.ts")],
  client: here("express-client.ts"),
};
const FAIRDEAL: Contender = { ...CONTENDERS.fairdeal, client: here("http-client.ts") };

/** Halfway through the stock, which is the mean size of a reply in this workload. */
const DRAWS_BEFORE_SAMPLE = 12;

async function sampleReply(): Promise<string> {
  const server = await MeasuredServer.start(FAIRDEAL.server, FEW_DEALS);
  try {
    const player = await (await enrol(server.url))();
    for (let draws = 0; draws < DRAWS_BEFORE_SAMPLE; draws++) await player.act();
    return JSON.stringify(player.reply);
  } finally {
    await server.stop();
  }
}

/** An action over plain HTTP, beside an Express route that answers the same JSON. */
export async function benchHttp({ quick }: { quick: boolean }): Promise<string> {
  const workload = {
    ...(quick ? QUICK : FULL),
    plays: DRAWS,
    env: { ...FEW_DEALS, BENCH_REPLY: await sampleReply() },
  };
  const rows: string[][] = [];
  const ratios: number[] = [];
  for (let round = 1; round <= (quick ? 1 : ROUNDS); round++) {
    const [bare, ours] = [await measure(EXPRESS, workload), await measure(FAIRDEAL, workload)];
    rows.push([EXPRESS.title, ...cellsOf(bare)], [FAIRDEAL.title, ...cellsOf(ours)]);
    ratios.push(ours.cpuPerAction / bare.cpuPerAction);
  }
  return [
    markdownTable(["Server", ...COLUMNS], rows),
    `Per action, Fairdeal takes ${median(ratios).toFixed(2)} times the bare route's CPU.`,
  ].join("\n\n");
}
