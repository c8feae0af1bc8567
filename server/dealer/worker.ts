// Imports little, since the first player on an empty database waits while this loads.
import type { Solver } from "../../shared/solver.ts";
import { TASKS } from "./tasks.ts";
import type { Tasks } from "./tasks.ts";

export interface Message {
  /** The URL of a module that exports `solver`. */
  readonly solver: string;
  readonly task: keyof Tasks;
  readonly input: unknown;
}

export default async function work(message: Message): Promise<unknown> {
  const { solver } = (await import(message.solver)) as { solver: Solver };
  return TASKS[message.task](solver, message.input as never);
}
