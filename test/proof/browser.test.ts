import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "@jest/globals";
import { chromiumPath, LAN_HOST, launchChromium } from "../browser/chromium.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
// In a process of its own, so that Jest does not load the bundler.
const BUNDLE = `
  import { build } from "vite";
  const lib = { entry: "client-sdk/src/replay.ts", name: "fairdealReplay", formats: ["iife"] };
  const [{ output }] = await build({ configFile: false, logLevel: "silent", build: { lib, write: false } });
  process.stdout.write(output[0].code);`;

(chromiumPath ? describe : describe.skip)("in Chromium", () => {
  test("a replay verifies, even on a page with no Web Crypto", async () => {
    const { stdout: bundle } = await promisify(execFile)(
      process.execPath,
      ["--input-type=module", "-e", BUNDLE],
      { cwd: ROOT },
    );
    const text = readFileSync(new URL("../fixtures/replays/klondike.json", import.meta.url), "utf8");
    const site = createServer((_request, response) => response.end("A page")).listen(0, "127.0.0.1");
    await once(site, "listening");
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.goto(`http://${LAN_HOST}:${(site.address() as AddressInfo).port}`);
      await page.addScriptTag({ content: bundle });
      const verdictOn = (replay: string) =>
        page.evaluate(`fairdealReplay.verifyReplay(${JSON.stringify(replay)})`);
      expect(await page.evaluate("typeof crypto.subtle")).toBe("undefined");
      expect(await verdictOn(text)).toMatchObject({ ok: true, claims: { game: "klondike" } });
      expect(await verdictOn(text.replace('"playerId":"', '"playerId":"x'))).toMatchObject({
        code: "replay.altered",
      });
    } finally {
      await browser.close();
      site.close();
    }
  });
});
