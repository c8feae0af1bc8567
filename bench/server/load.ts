import { fork } from "node:child_process";
import { once } from "node:events";
import type { Enrolment, LoadRequest, Schedule } from "./load-process.ts";

/** The simulated players, in a process of their own. */
export class Load {
  readonly #child = fork(new URL("load-process.ts", import.meta.url), {
    env: { ...process.env, NODE_ENV: "production" },
  });
  readonly #failed = once(this.#child, "exit").then(() =>
    Promise.reject(new Error("The load process exited.")),
  );

  constructor() {
    this.#failed.catch(() => {});
  }

  async enrol(enrolment: Enrolment): Promise<void> {
    await this.#ask({ step: "enrol", ...enrolment });
  }

  /** Starts the sessions of those who have enrolled since the last time. */
  async join(): Promise<void> {
    await this.#ask({ step: "join" });
  }

  /** Gives the latencies. */
  play(schedule: Schedule): Promise<number[]> {
    return this.#ask({ step: "play", ...schedule });
  }

  stop(): void {
    this.#child.kill();
  }

  async #ask(request: LoadRequest): Promise<number[]> {
    this.#child.send(request);
    return (await Promise.race([this.#failed, once(this.#child, "message")]))[0] as number[];
  }
}
