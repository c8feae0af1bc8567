import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "@jest/globals";
import { startServer } from "../harness/server.ts";

test("the protocol page's script plays a ranked game to its end, and finds it on the board", async () => {
  const [, script] = /```bash\n([^]*?)```/.exec(readFileSync("docs/protocol.md", "utf8"));
  const server = await startServer();
  const { stdout } = await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], {
    env: { PATH: process.env.PATH, URL: server.url },
  }).finally(() => server.stop());
  const [result, entry] = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(result.status).toBe("accepted");
  expect(entry).toEqual({ rank: 1, name: "Curl", score: result.score });
});
