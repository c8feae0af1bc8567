import type { Logger } from "pino";
import { isShared } from "../database/dialect.ts";
import { isOutage } from "../database/outage.ts";
import type { Store } from "../database/store.ts";
import type { Clock } from "./clock.ts";

export interface Job {
  readonly name: string;
  readonly everyMs: number;
  /** Whether one node per interval does it for the whole cluster. It must still be safe to repeat. */
  readonly shared: boolean;
  run(): Promise<void>;
}

declare module "../database/tables.ts" {
  interface Tables {
    jobs: { name: string; due_at: number };
  }
}

/** Recurring work. A job never overlaps itself, and one that fails is logged and tried again. */
export class Jobs {
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #log: Logger;
  readonly #jobs: Job[] = [];
  readonly #running = new Map<Job, Promise<void>>();
  readonly #timers: NodeJS.Timeout[] = [];

  constructor(store: Store, clock: Clock, log: Logger) {
    this.#store = store;
    this.#clock = clock;
    this.#log = log;
  }

  add(job: Job): void {
    this.#jobs.push(job);
  }

  start(): void {
    for (const job of this.#jobs) {
      const tick = (): void => {
        if (this.#running.has(job)) return;
        this.#run(job, async () => {
          if (await this.#isMyTurn(job)) await job.run();
        }).catch((error: unknown) => this.#report(job, error));
      };
      this.#timers.push(setInterval(tick, job.everyMs));
      tick();
    }
  }

  /** Runs every job now, in the order of adding: how a moved clock takes effect at once. */
  async runAll(): Promise<void> {
    for (const job of this.#jobs) {
      while (this.#running.has(job)) await this.#running.get(job);
      await this.#run(job, () => job.run());
    }
  }

  async stop(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await Promise.all(this.#running.values());
  }

  /** In an outage every job fails every second, and a stack for each would bury the cause. */
  #report({ name }: Job, error: unknown): void {
    if (isOutage(error)) this.#log.warn({ cause: String(error), job: name }, "job waits for the database");
    else this.#log.error({ err: error, job: name }, "job failed");
  }

  #run(job: Job, work: () => Promise<void>): Promise<void> {
    const done = work();
    const forget = (): void => void this.#running.delete(job);
    this.#running.set(job, done.then(forget, forget));
    return done;
  }

  async #isMyTurn({ name, everyMs, shared }: Job): Promise<boolean> {
    if (!shared || !isShared(this.#store.db)) return true;
    const now = this.#clock.now();
    // A little early, so that a timer's jitter does not skip a turn.
    const due_at = now + Math.floor(everyMs * 0.9);
    const turn = await this.#store.db
      .insertInto("jobs")
      .values({ name, due_at })
      .onConflict((conflict) =>
        conflict
          .column("name")
          .doUpdateSet({ due_at })
          // A turn that lies further off than any could was set before the clock stepped back.
          .where((eb) => eb("jobs.due_at", "<=", now).or("jobs.due_at", ">", now + everyMs)),
      )
      .returning("name")
      .executeTakeFirst();
    return turn !== undefined;
  }
}
