// Hosts Golf, and plays one ranked game: node play.ts
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer } from "fairdeal";
import { connect } from "fairdeal-client";
import { verifyReplay } from "fairdeal-client/replay";
import { game } from "./game.ts";
import type { Golf } from "./game.ts";

declare module "fairdeal-client" {
  interface Games {
    golf: Golf;
  }
}

const data = mkdtempSync(join(tmpdir(), "golf-"));
const server = await createServer({
  port: 0,
  data,
  games: [new URL("./game.ts", import.meta.url)],
  tables: new URL("./tables", import.meta.url),
});
const client = await connect(await server.listen(), { games: [game] });

const session = await client.play("golf", { mode: "ranked" });
console.log("proven:", session.info.proven);
// The draw is listed first, so this plays a card whenever one fits. A win that is faster and more even than a person's would be held.
for (let action; (action = session.legalActions().at(-1)); await sleep(400 + 1000 * Math.random() ** 2))
  await session.act(action);
await session.finished;
console.log("verified:", (await verifyReplay(await client.proof.replay(session.id), { games: [game] })).ok);

await client.close();
await server.close();
rmSync(data, { recursive: true });
