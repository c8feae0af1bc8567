import { expect, test } from "@jest/globals";
import { fuzz, PARSERS } from "./parsers.ts";

/** Ten times the slowest input, and a small part of what anything quadratic in these inputs takes. */
const MOST_CPU_MS = 1000;

test.each(Object.keys(PARSERS))("spoiled %s get a short answer, without a crash or a stall", async (name) => {
  const { cpuMs, messageLength } = await fuzz(PARSERS[name], 1, 150);
  expect(cpuMs).toBeLessThan(MOST_CPU_MS);
  expect(messageLength).toBeLessThan(5000);
});
