import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { Piscina } from "piscina";
import type { Game } from "../../shared/contract/game.ts";
import work from "./level-worker.ts";
import type { LevelJob, LevelTasks } from "./level-worker.ts";
import type { OwnGamesFlag } from "./own-games.ts";

/** Each may take a search's whole memory budget. */
const MAX_THREADS = 8;
/** Starting threads takes longer than rating this many levels. */
const LEAST_LEVELS_FOR_THREADS = 8;

/** Rates levels on every core. */
export class LevelThreads {
  readonly #ownGames: string | undefined;
  readonly #pool: Piscina<LevelJob> | null = null;

  constructor({ ownGames }: OwnGamesFlag, levels: number) {
    this.#ownGames = ownGames;
    if (levels < LEAST_LEVELS_FOR_THREADS) return;
    const threads = Math.min(MAX_THREADS, availableParallelism());
    this.#pool = new Piscina({
      filename: new URL(`./level-worker${extname(import.meta.url)}`, import.meta.url).href,
      minThreads: threads,
      maxThreads: threads,
      recordTiming: false,
    });
  }

  run<Task extends keyof LevelTasks>(
    game: Game,
    task: Task,
    input: Parameters<LevelTasks[Task]>[1],
  ): Promise<ReturnType<LevelTasks[Task]>> {
    const job: LevelJob = { ownGames: this.#ownGames, game: game.name, task, input };
    return (this.#pool?.run(job) ?? work(job)) as Promise<ReturnType<LevelTasks[Task]>>;
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }
}
