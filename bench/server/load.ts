import { fork } from "node:child_process";
import { once } from "node:events";
import type { Enrolment, LoadRequest, Schedule } from "./load-process.ts";

/** The simulated players, in a process of their own. */
export class Load {
  readonly #child = fork(new URL("load-process.ts", import.meta.url), {
    // Its own pauses would count against the server, so it collects young objects often and old ones hardly ever.
    execArgv: ["--max-semi-space-size=8", "--initial-old-space-size=2048", "--no-memory-reducer"],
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

  /** The longest that this process was held up during the latest `play`. The latencies include it. */
  async longestLagMs(): Promise<number> {
    return (await this.#ask({ step: "lag" }))[0]!;
  }

  stop(): void {
    this.#child.kill();
  }

  async #ask(request: LoadRequest): Promise<number[]> {
    this.#child.send(request);
    return (await Promise.race([this.#failed, once(this.#child, "message")]))[0] as number[];
  }
}
