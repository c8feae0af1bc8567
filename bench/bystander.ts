// A player who has nothing to do with the work that is measured, and plays and undoes a move meanwhile.
import { setTimeout as sleep } from "node:timers/promises";
import type { Games, Session } from "../client-sdk/src/index.ts";

const THINKING_MS = 20;

/** The milliseconds that each action took to be confirmed, until `work` is done. */
export async function latenciesDuring(
  session: Session<Games["ball-sort"]>,
  work: Promise<unknown>,
): Promise<number[]> {
  const latencies: number[] = [];
  for (
    let done = false;
    !done;
    done = await Promise.race([work.then(() => true), sleep(THINKING_MS, false)])
  ) {
    const started = performance.now();
    await session.act(latencies.length % 2 === 0 ? session.legalActions()[0]! : { type: "undo" });
    latencies.push(performance.now() - started);
  }
  return latencies;
}
