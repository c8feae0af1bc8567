import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { Piscina } from "piscina";
import type { Game } from "../../../shared/contract/game.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { GameCore } from "../core.ts";
import type { Tasks } from "./tasks.ts";
import { dealerBusy } from "./wait.ts";
import type { Message, ThreadRole } from "./worker.ts";

/** In order. `restock` is for a pool that has run dry, whose next player would otherwise wait. */
const URGENCIES = ["awaited", "hint", "restock"] as const;
export type Urgency = (typeof URGENCIES)[number] | "background";

const WORKER_FILE = new URL(`./worker${extname(import.meta.url)}`, import.meta.url).href;
/** Each thread may take a search's whole memory budget. */
const MAX_DEFAULT_THREADS = 4;
/** A thread costs tens of megabytes to keep and a fraction of a second to start again. */
const IDLE_THREAD_MS = 60_000;
/** So that even hints which all spend their budget are answered before a client gives up. */
const QUEUED_HINTS_PER_THREAD = 10;

export function threadCount({ workers }: GameCore["settings"]): number {
  return workers ?? Math.max(1, Math.min(MAX_DEFAULT_THREADS, availableParallelism() - 1));
}

/** The threads that solve, so that the event loop never does. None runs until it has work. */
export class Workers {
  /** How many tasks that players wait for can run at once. */
  readonly threads: number;
  readonly #solvers: ReadonlyMap<Game, string>;
  readonly #foreground: Piscina<Message>;
  /** Apart, because a thread cannot take back its priority. */
  readonly #background: Piscina<Message>;
  readonly #queues: Record<(typeof URGENCIES)[number], (() => void)[]> = {
    awaited: [],
    hint: [],
    restock: [],
  };
  #running = 0;
  #runningHints = 0;
  #closed = false;

  constructor({ settings, games, log }: Pick<GameCore, "settings" | "games" | "log">) {
    this.threads = threadCount(settings);
    this.#solvers = new Map(games.modules.map(({ game, solver }) => [game, solver.href]));
    const threadPool = (maxThreads: number, workerData: ThreadRole): Piscina<Message> =>
      new Piscina<Message>({
        minThreads: 0,
        maxThreads,
        workerData,
        idleTimeout: IDLE_THREAD_MS,
        recordTiming: false,
      }).on("error", (error) => {
        // Piscina takes the answer to a task that closing has cancelled for a fault.
        if (!this.#closed) log.error({ err: error }, "a dealer's thread failed");
      });
    this.#foreground = threadPool(this.threads, "foreground");
    this.#background = threadPool(1, "background");
  }

  async run<Task extends keyof Tasks>(
    urgency: Urgency,
    game: Game,
    task: Task,
    input: Parameters<Tasks[Task]>[1],
  ): Promise<ReturnType<Tasks[Task]>> {
    const message: Message = { solver: this.#solvers.get(game)!, task, input };
    if (urgency === "background") return this.#send(this.#background, message);
    if (urgency === "hint" && this.#queues.hint.length >= QUEUED_HINTS_PER_THREAD * this.threads) {
      throw dealerBusy();
    }
    await new Promise<void>((start) => {
      this.#queues[urgency].push(start);
      this.#startNext();
    });
    try {
      return await this.#send(this.#foreground, message);
    } finally {
      this.#running--;
      if (urgency === "hint") this.#runningHints--;
      // A turn later, so that a pool whose players still wait has queued its next slice first.
      setImmediate(() => this.#startNext());
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.#foreground.destroy(), this.#background.destroy()]);
  }

  async #send<Output>(threads: Piscina<Message>, message: Message): Promise<Output> {
    if (this.#closed) throw new ApiError("server.unavailable");
    return threads.run(message, { filename: WORKER_FILE }).catch((error: unknown) => {
      throw this.#closed ? new ApiError("server.unavailable") : error;
    }) as Promise<Output>;
  }

  #startNext(): void {
    if (this.#running >= this.threads) return;
    // Where there are several threads, one is kept from hints, so that a deal need not wait for a search.
    const hintsMayRun = this.#runningHints < Math.max(1, this.threads - 1);
    const urgency = URGENCIES.find(
      (each) => this.#queues[each].length > 0 && (each !== "hint" || hintsMayRun),
    );
    if (urgency === undefined) return;
    this.#running++;
    if (urgency === "hint") this.#runningHints++;
    this.#queues[urgency].shift()!();
  }
}
