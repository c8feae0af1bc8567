import { setTimeout as sleep } from "node:timers/promises";

/** Polls until `read` gives something truthy. The limit guards against a hang and measures nothing. */
export async function until<Value>(read: () => Value | Promise<Value>, limitMs = 30_000) {
  const giveUpAt = performance.now() + limitMs;
  for (;;) {
    const value = await read();
    if (value) return value;
    if (performance.now() > giveUpAt) throw new Error(`Still waiting for ${read}`);
    await sleep(20);
  }
}
