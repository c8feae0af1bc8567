import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@jest/globals";
import { connect } from "fairdeal-client";
import { until } from "../harness/wait.ts";

/** A user's environment: none of the test run's Node options or npm script variables. */
const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_OPTIONS|NODE_ENV|INIT_CWD|npm_)/.test(name)),
);

export async function sh(cwd: string, command: string, env = {}) {
  const options = { cwd, env: { ...USER_ENV, ...env }, maxBuffer: 1 << 26 };
  return (await promisify(execFile)("sh", ["-c", command], options)).stdout;
}

export function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-package-"));
  chmodSync(folder, 0o755);
  return folder;
}

/** What a fresh clone would hold if the working tree were committed. */
export async function copyProject(to: string) {
  const files = await sh(".", "git ls-files --cached --others --exclude-standard -z");
  for (const file of files.split("\0")) if (existsSync(file)) cpSync(file, join(to, file));
}

/** Starts a server and waits for `url`. Gives the function that stops it and gives its exit code. */
export async function serve(cwd: string, [command, ...args]: string[], env: object, url: string) {
  const child = spawn(command, args, {
    cwd,
    env: { ...USER_ENV, FAIRDEAL_LOG_LEVEL: "warn", ...env },
    stdio: "inherit",
  });
  const exited = once(child, "exit");
  await until(() => {
    if (child.exitCode !== null) throw new Error(`${command} exited with ${child.exitCode}.`);
    return fetch(`${url}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    );
  }, 120_000);
  return async () => {
    child.kill("SIGTERM");
    return (await exited)[0];
  };
}

/** Plays a ranked game onto its board, and loads the site. */
export async function expectTheMainJob(url: string) {
  const client = await connect(url);
  const session = await client.play("klondike", { mode: "ranked" });
  await session.act({ type: "draw" });
  await session.act({ type: "resign" });
  const { score, receipt } = await session.finished;
  expect(receipt).toMatch(/^ey/);
  expect(await client.rank("klondike")).toMatchObject({ score });
  await client.close();

  for (const page of ["/", "/admin"]) {
    const html = await (await fetch(url + page)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(html)[1], url + page));
    expect([script.status, script.headers.get("content-type")]).toEqual([
      200,
      expect.stringContaining("javascript"),
    ]);
  }
}
