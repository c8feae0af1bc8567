import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** As much of a browser as its standard remote control gives. Playwright drives only its own builds of these. */
export interface Engine {
  goto(url: string): Promise<unknown>;
  /** Gives the string that an expression gives. */
  evaluate(expression: string): Promise<string>;
  /** Real input, as a WebDriver input source with its actions. */
  perform(source: object): Promise<unknown>;
  resize(width: number, height: number): Promise<unknown>;
}

/** A home folder for a browser, and a proxy that hangs up, so that it reaches nothing but this machine. */
export async function enclosure() {
  const home = await mkdtemp(join(tmpdir(), "fairdeal-engine-"));
  const proxy = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  let stop = async () => {};
  return {
    home,
    proxyPort: (proxy.address() as AddressInfo).port,
    async launch(program: string, args: string[], env: Record<string, string> = {}) {
      // In a process group of its own, which ends with all that it has started.
      const child = spawn(program, args, {
        env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, ...env },
        stdio: "ignore",
        detached: true,
      });
      await once(child, "spawn");
      const exited = once(child, "exit");
      stop = async () => {
        if (child.exitCode === null) process.kill(-child.pid!, "SIGTERM");
        await exited;
      };
    },
    async close() {
      await stop();
      proxy.close();
      await rm(home, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

export type Enclosure = Awaited<ReturnType<typeof enclosure>>;
