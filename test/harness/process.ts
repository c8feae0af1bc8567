import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import type { Storage } from "./storage.ts";
import { until } from "./wait.ts";

export const CLI = fileURLToPath(new URL("../../server/cli/main.ts", import.meta.url));

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** `fairdeal serve` in a process of its own, which a test can kill. Resolves once it is healthy. */
export async function spawnServer(storage: Storage, port: number, env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [CLI, "serve", "--port", String(port), "--data", storage.data], {
    env: {
      PATH: process.env.PATH,
      DATABASE_URL: storage.databaseUrl,
      FAIRDEAL_HOST: "127.0.0.1",
      FAIRDEAL_ADDRESS_LIMITS: "off",
      FAIRDEAL_WORKERS: "1",
      FAIRDEAL_POOL_SIZE: "1",
      ...env,
    },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  const exited = once(child, "exit");
  const url = `http://127.0.0.1:${port}`;
  await until(() => {
    if (child.exitCode !== null) throw new Error(`The server exited:\n${log}`);
    return fetch(`${url}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    );
  }, 60_000);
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
