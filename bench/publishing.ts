// Publishes a pack of each game to a server in this process, while a bystander plays and undoes a move.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../client-sdk/src/index.ts";
import { createServer } from "../server/index.ts";
import type { Game } from "../shared/contract/game.ts";
import { seededRandom } from "../shared/contract/random.ts";
import { ballSort, freeCell, pickAndMatch } from "../shared/games/registry.ts";
import { latenciesDuring } from "./bystander.ts";
import { markdownTable, percentile } from "./report.ts";

const KEY = "the-operator-key-of-the-benchmark";
/** Presets whose random deals can practically all be won, so that the pack is accepted. */
const PACKS: readonly (readonly [Game, string])[] = [
  [ballSort, "classic"],
  [pickAndMatch, "classic"],
  [pickAndMatch, "large"],
  [freeCell, "classic"],
];

function documentOf(game: Game, preset: string, count: number): Buffer {
  const random = seededRandom("5e".repeat(32));
  const levels = Array.from({ length: count }, (_, index) =>
    game.level.fromPosition!(game.deal(game.presets[preset]!.config, random), `Level ${index + 1}`),
  );
  return Buffer.from(JSON.stringify({ games: { [game.name]: { packs: { world: { levels } } } } }));
}

export async function benchPublishing({ quick }: { quick: boolean }): Promise<string> {
  const data = mkdtempSync(join(tmpdir(), "fairdeal-bench-"));
  const server = await createServer({ data, port: 0, operatorKey: KEY, poolSize: 1, logLevel: "error" });
  const url = await server.listen();
  const client = await connect(url);
  const session = await client.play("ball-sort");
  async function publish(body: Buffer): Promise<number> {
    const started = performance.now();
    const headers = { Authorization: `Bearer ${KEY}` };
    const reply = await fetch(`${url}/v1/admin/catalogue`, {
      method: "PUT",
      headers,
      body: new Blob([body as BlobPart]),
    });
    if (!reply.ok) throw new Error((await reply.text()).slice(0, 500));
    return (performance.now() - started) / 1000;
  }
  const waits = (latencies: number[]): string[] =>
    [0.5, 0.99, 1].map((share) => percentile(latencies, share).toFixed(0));

  const rows = [["None", "", "", "", "", ...waits(await latenciesDuring(session, sleep(3000)))]];
  for (const [game, preset] of PACKS) {
    const body = documentOf(game, preset, quick ? 100 : 1000);
    const before = process.cpuUsage();
    const first = publish(body);
    const latencies = await latenciesDuring(session, first);
    const { user, system } = process.cpuUsage(before);
    const figures = [body.length / 2 ** 20, await first, (user + system) / 1e6, await publish(body)];
    rows.push([
      `${game.title} \`${preset}\``,
      ...figures.map((figure) => figure.toFixed(1)),
      ...waits(latencies),
    ]);
  }
  await client.close();
  await server.close();
  rmSync(data, { recursive: true });
  return markdownTable(
    ["Pack", "MiB", "Seconds", "CPU seconds", "Again, seconds", "Action p50, ms", "p99", "Worst"],
    rows,
  );
}
