import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "@jest/globals";
import { win } from "../harness/play.ts";
import { CLI } from "../harness/process.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import { solver as marbles } from "./marbles.ts";

const MARBLES = resolve("test/catalogue/marbles.ts");

test("the commands generate and publish packs of card games and of a studio's own, which earn stars", async () => {
  const server = await startServer({ games: [pathToFileURL(MARBLES)] });
  try {
    const cwd = server.storage.data;
    const env = { FAIRDEAL_OPERATOR_KEY: OPERATOR_KEY };
    const fairdeal = (...args: string[]) =>
      promisify(execFile)(process.execPath, [CLI, ...args, "--own-games", MARBLES], { cwd, env });
    const names = ["klondike", "spider", "marbles"];
    for (const name of names)
      await fairdeal("generate", name, name, "--count", "2", "--win-rate", "60", "--seed", "1");
    const games = names.map((name) => [name, { presets: {}, packs: { world: { levels: name } } }]);
    writeFileSync(join(cwd, "catalogue.json"), JSON.stringify({ games: Object.fromEntries(games) }));
    expect((await fairdeal("catalogue", "catalogue.json", "--url", server.url)).stdout).toContain(
      "Published revision 1.",
    );

    const client = await server.connect({ games: [marbles.game] });
    for (const name of names) {
      const { stars } = await win(
        server,
        await client.play(name, { mode: "campaign", pack: "world", level: 1 }),
      );
      expect([name, stars > 0, (await client.campaigns.progress(name, "world")).next]).toEqual([
        name,
        true,
        2,
      ]);
    }
  } finally {
    await server.stop();
  }
}, 120_000);
