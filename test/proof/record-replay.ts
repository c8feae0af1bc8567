// Records a won game as a fixture, for a new game or a new version of its rules:
//
//   node --conditions=fairdeal-source test/proof/record-replay.ts GAME...
import { writeFileSync } from "node:fs";
import { win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";

const server = await startServer({ issuer: "https://fairdeal.example" });
try {
  const client = await server.connect();
  for (const game of process.argv.slice(2)) {
    const provable = server.services.core.games.variant(game).rankedSeconds !== null;
    const session = await client.play(game, { mode: provable ? "ranked" : "practice" });
    await win(server, session);
    const { text } = await server.http("GET", `/v1/sessions/${session.id}/replay`);
    const { rulesVersion } = session.info;
    const name = rulesVersion === 1 ? game : `${game}-${rulesVersion}`;
    writeFileSync(new URL(`../fixtures/replays/${name}.json`, import.meta.url), `${text}\n`);
  }
} finally {
  await server.stop();
}
