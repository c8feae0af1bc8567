import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import type { Storage } from "./storage.ts";
import { until } from "./wait.ts";

export const CLI = fileURLToPath(new URL("../../server/cli/main.ts", import.meta.url));

/** Below the range that the system hands to outgoing connections, which could take it during a restart. */
export async function freePort() {
  for (;;) {
    const port = randomInt(10_000, 32_000);
    const probe = createServer().listen(port, "127.0.0.1");
    if (!(await once(probe, "listening").catch(() => false))) continue;
    await once(probe.close(), "close");
    return port;
  }
}

/** `fairdeal serve` in a process of its own, which a test can kill. Resolves once it is healthy. `launcher` is a command that runs it. */
export async function spawnServer(
  storage: Storage,
  port: number,
  env: Record<string, string> = {},
  launcher: string[] = [],
) {
  const [program, ...args] = [...launcher, process.execPath, CLI, "serve"];
  const child = spawn(program, [...args, "--port", String(port), "--data", storage.data], {
    env: {
      PATH: process.env.PATH,
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      DATABASE_URL: storage.databaseUrl,
      REDIS_URL: storage.redisUrl,
      FAIRDEAL_HOST: "127.0.0.1",
      FAIRDEAL_ADDRESS_LIMITS: "off",
      FAIRDEAL_AUTO_HOLD: "off",
      FAIRDEAL_WORKERS: "1",
      FAIRDEAL_POOL_SIZE: "1",
      ...env,
    },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  const exited = once(child, "close");
  const url = `http://127.0.0.1:${port}`;
  await until(() => {
    if (child.exitCode !== null)
      return exited.then(() => Promise.reject(new Error(`The server exited:\n${log}`)));
    return fetch(`${url}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    );
  }, 60_000).catch((error) => {
    child.kill("SIGKILL");
    throw error;
  });
  return {
    url,
    child,
    log: () => log,
    /** Gives the exit code. */
    async kill(signal: NodeJS.Signals = "SIGKILL") {
      child.kill(signal);
      return (await exited)[0] as number | null;
    },
  };
}
