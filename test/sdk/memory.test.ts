import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "@jest/globals";
import { TINY_BALL_SORT } from "../harness/levels.ts";
import { startServer } from "../harness/server.ts";

const SESSIONS = 40;

// In a process of its own, which may collect garbage on demand.
const SCRIPT = `
  import { setTimeout as sleep } from "node:timers/promises";
  import { connect } from "fairdeal-client";
  const client = await connect(process.argv[1]);
  // Held on purpose, which shows that a leak is counted.
  const held = (globalThis.held = []);
  async function playOne(_, index) {
    const session = await client.play("ball-sort", { level: ${JSON.stringify(TINY_BALL_SORT)} });
    await session.act({ type: "resign" });
    if (index === 0) held.push(session);
    return new WeakRef(session);
  }
  const played = await Promise.all(Array.from({ length: ${SESSIONS} }, playOne));
  const kept = () => played.filter((session) => session.deref()).length;
  for (let round = 0; round < 50 && kept() > held.length; round++) {
    await sleep(100);
    gc();
  }
  console.log(String(kept()));
  await client.close();
`;

test("a client that stays open does not keep its finished sessions", async () => {
  const server = await startServer();
  const flags = ["--expose-gc", "--conditions=fairdeal-source", "--input-type=module"];
  const run = promisify(execFile)(process.execPath, [...flags, "-e", SCRIPT, server.url]);
  const { stdout } = await run.finally(() => server.stop());
  expect(Number(stdout)).toBe(1);
});
