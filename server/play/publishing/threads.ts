import { extname } from "node:path";
import { Piscina } from "piscina";
import type { Game } from "../../../shared/contract/game.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { GameCore } from "../core.ts";
import { threadCount } from "../dealer/workers.ts";
import type * as thread from "./thread.ts";

type Tasks = typeof thread;
type Input<Task extends keyof Tasks> = Parameters<Tasks[Task]>[0];
type Output<Task extends keyof Tasks> = Promise<Awaited<ReturnType<Tasks[Task]>>>;

const THREAD_FILE = new URL(`./thread${extname(import.meta.url)}`, import.meta.url).href;
/** Long enough for the publication that follows a dry run. */
const IDLE_THREAD_MS = 20_000;

/** Apart from the dealer's threads, so that no deal or hint ever waits behind a publication. */
export class Threads {
  readonly count: number;
  readonly #modules: GameCore["games"]["modules"];
  readonly #pool: Piscina;
  #closed = false;

  constructor({ settings, games, log }: Pick<GameCore, "settings" | "games" | "log">) {
    this.count = threadCount(settings);
    this.#modules = games.modules;
    this.#pool = new Piscina({
      minThreads: 0,
      maxThreads: this.count,
      idleTimeout: IDLE_THREAD_MS,
      recordTiming: false,
    }).on("error", (error) => {
      if (!this.#closed) log.error({ err: error }, "a publishing thread failed");
    });
  }

  async run<Task extends keyof Tasks>(name: Task, input: Input<Task>): Output<Task> {
    if (this.#closed) throw new ApiError("server.unavailable");
    return this.#pool.run(input, { filename: THREAD_FILE, name }).catch((error: unknown) => {
      throw this.#closed ? new ApiError("server.unavailable") : error;
    }) as Output<Task>;
  }

  runFor<Task extends keyof Tasks>(game: Game, name: Task, input: Omit<Input<Task>, "solver">): Output<Task> {
    const solver = this.#modules.find((module) => module.game === game)!.solver.href;
    return this.run(name, { ...input, solver } as Input<Task>);
  }

  /** Works through the items in order, on every thread. */
  async each<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
    const rest = items.values();
    const lanes = Array.from({ length: this.count }, async () => {
      for (const item of rest) await work(item);
    });
    await Promise.all(lanes);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#pool.destroy();
  }
}
