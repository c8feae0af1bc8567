import { fork } from "node:child_process";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../test/harness/process.ts";
import type { ProbeRequest, Reading } from "./probe.ts";

/** Beside the project rather than in the temporary folder, which may be in memory and make commits free. */
const DATA_ROOT = new URL("../../.runtime/", import.meta.url).pathname;
const QUIET_WINDOW_MS = 500;
/** Of one core. Below this, worker threads have finished dealing. */
const QUIET_SHARE = 0.05;

/** A server in a process of its own, with the probe preloaded. */
export class MeasuredServer {
  readonly url: string;
  readonly #child: ChildProcess;
  readonly #data: string;

  private constructor(url: string, child: ChildProcess, data: string) {
    this.url = url;
    this.#child = child;
    this.#data = data;
  }

  static async start(
    [script, ...args]: readonly string[],
    env: NodeJS.ProcessEnv = {},
  ): Promise<MeasuredServer> {
    const port = await freePort();
    mkdirSync(DATA_ROOT, { recursive: true });
    const data = mkdtempSync(`${DATA_ROOT}bench-`);
    const child = fork(script!, args, {
      execArgv: ["--expose-gc", "--import", new URL("probe.ts", import.meta.url).href],
      env: {
        PATH: process.env["PATH"],
        NODE_OPTIONS: process.env["BENCH_NODE_OPTIONS"],
        NODE_ENV: "production",
        PORT: String(port),
        FAIRDEAL_DATA: data,
        FAIRDEAL_ADDRESS_LIMITS: "off",
        // The load is played by scripts. Their wins are still weighed.
        FAIRDEAL_AUTO_HOLD: "off",
        FAIRDEAL_LOG_LEVEL: "warn",
        ...env,
      },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    while (!(await accepts(port))) {
      if (child.exitCode !== null) throw new Error(`${script} exited.`);
      await sleep(50);
    }
    return new MeasuredServer(`http://127.0.0.1:${port}`, child, data);
  }

  async read(request: ProbeRequest = "read"): Promise<Reading> {
    this.#child.send(request);
    return (await once(this.#child, "message"))[0] as Reading;
  }

  /** Waits until the other threads are quiet. */
  async settle(): Promise<Reading> {
    for (let before = await this.read(); ;) {
      await sleep(QUIET_WINDOW_MS);
      const after = await this.read();
      const background = after.cpu - after.mainThreadCpu - (before.cpu - before.mainThreadCpu);
      if (background < QUIET_WINDOW_MS * 1000 * QUIET_SHARE) return after;
      before = after;
    }
  }

  async stop(): Promise<void> {
    this.#child.disconnect();
    await once(this.#child, "exit");
    rmSync(this.#data, { recursive: true });
  }
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
