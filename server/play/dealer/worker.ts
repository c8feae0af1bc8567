// Imports little, since the first player on an empty database waits while this loads.
import { constants, setPriority } from "node:os";
import { workerData } from "node:worker_threads";
import type { Solver } from "../../../shared/contract/solver.ts";
import { TASKS } from "./tasks.ts";
import type { Tasks } from "./tasks.ts";

export interface Message {
  /** The URL of a module that exports `solver`. */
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
  const { solver } = (await import(message.solver)) as { solver: Solver };
  return TASKS[message.task](solver, message.input as never);
}
