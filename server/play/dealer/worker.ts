// Imports little, since the first player on an empty database waits while this loads.
import { constants, setPriority } from "node:os";
import { workerData } from "node:worker_threads";
import { importSolver } from "../catalogue/import-solver.ts";
import { TASKS } from "./tasks.ts";
import type { Tasks } from "./tasks.ts";

export interface Message {
  /** The URL of a module that exports `solver` or `game`. */
  readonly solver: string;
  readonly task: keyof Tasks;
  readonly input: unknown;
}

export type ThreadRole = "foreground" | "background";

// Only Linux gives each thread a priority of its own. Elsewhere this would slow the whole process.
if ((workerData as ThreadRole) === "background" && process.platform === "linux") {
  try {
    setPriority(constants.priority.PRIORITY_LOW);
  } catch {
    // A sandbox may forbid it, and the pools must fill all the same.
  }
}

export default async function work(message: Message): Promise<unknown> {
  return TASKS[message.task](await importSolver(message.solver), message.input as never);
}
