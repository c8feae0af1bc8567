import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { Operator } from "fairdeal-client/operator";
import { freePort } from "../harness/process.ts";
import { copyProject, emptyFolder, serve, sh } from "./project.ts";

/** A block of code, with the file that the sentence before it says to save it as. */
const BLOCK = /(?:as `(?<file>[^`\n]+)`:\n\n)?^```(?<language>\w+)\n(?<code>.*?)^```$/gms;

const root = emptyFolder();
let stopServer: (() => Promise<unknown>) | undefined;
afterAll(async () => {
  await stopServer?.();
  rmSync(root, { recursive: true });
});

test("the guide's own blocks lead from an empty folder to a ranked preset and a starred pack", async () => {
  const [checkout, studio] = [join(root, "checkout"), join(root, "studio")];
  await copyProject(checkout);
  await sh(checkout, "npm pack --pack-destination ..");
  mkdirSync(studio);

  // All that differs from a reader's run: the packed package stands for the git URL, and the port is a free one.
  const env = { PORT: await freePort(), FAIRDEAL_HOST: "127.0.0.1" };
  const url = `http://127.0.0.1:${env.PORT}`;
  const guide = readFileSync("docs/ship-your-game.md", "utf8")
    .replace(/git\+https\S+/, "../fairdeal-*.tgz")
    .replaceAll("http://localhost:2567", url);

  let printed = "";
  for (const { groups } of guide.matchAll(BLOCK)) {
    const { file, language, code } = groups;
    if (file) {
      writeFileSync(join(studio, file), code);
    } else if (code === "npx fairdeal serve\n") {
      // Without npx, which would not pass on the signal that stops it.
      stopServer = await serve(studio, ["node_modules/.bin/fairdeal", "serve"], env, url);
    } else if (language === "sh") {
      printed = await sh(studio, `set -e\n${code}`, env);
    } else {
      const lines = code.trim().split("\n");
      expect(printed.split("\n").filter((line) => lines.includes(line))).toEqual(lines);
    }
  }

  const { analytics } = new Operator(url, await sh(studio, "npx fairdeal operator-key"));
  const { levels } = await analytics.pack("ball-sort", "world-1");
  expect([levels.length, levels[0]]).toMatchObject([21, { title: "First steps", winners: 3 }]);
  expect((await fetch(url)).status).toBe(200);
}, 600_000);
