// Hosts Pairs, and plays it in three modes: node play.ts
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer } from "fairdeal";
import { connect } from "fairdeal-client";
import type { Result, Session } from "fairdeal-client";
import { verifyReplay } from "fairdeal-client/replay";
import { pairs } from "./game.ts";
import { pairsRules } from "./rules.ts";
import type { Pairs } from "./rules.ts";

declare module "fairdeal-client" {
  interface Games {
    pairs: Pairs;
  }
}

async function playOut(session: Session<Pairs>): Promise<Result> {
  while (session.result === null) {
    const { faces, first } = session.view;
    const legal = session.legalActions();
    const partner = legal.find(({ card }) => first !== null && faces[card] === faces[first]);
    // A script that outplays people is held, so this one looks first and takes its time.
    await sleep(session.seq === 0 ? 2000 : 400 + 1000 * Math.random() ** 2);
    await session.act(partner ?? legal.find(({ card }) => faces[card] === null) ?? legal[0]!);
  }
  return session.finished;
}

const data = mkdtempSync(join(tmpdir(), "pairs-"));
const server = await createServer({
  port: 0,
  data,
  games: [{ game: pairs, solver: new URL("./solver.ts", import.meta.url) }],
});
const url = await server.listen();
const clients = [
  await connect(url, { games: [pairsRules] }),
  await connect(url, { games: [pairsRules] }),
] as const;
const [client] = clients;

const ranked = await client.play("pairs", { mode: "ranked" });
console.log("ranked:", (await playOut(ranked)).outcome);
console.log("board:", (await client.leaderboard("pairs")).entries.length);
console.log("verified:", (await verifyReplay(await client.proof.replay(ranked.id), { games: [pairs] })).ok);
console.log("daily:", (await playOut(await client.play("pairs", { mode: "daily" }))).outcome);
await Promise.all(clients.map(async (each) => playOut(await each.play("pairs", { mode: "duel" }))));
console.log("rated:", (await client.ratings.mine()).length);

await Promise.all(clients.map((each) => each.close()));
await server.close();
rmSync(data, { recursive: true });
