import { expect, test } from "@jest/globals";
import { titleSchema } from "../../shared/protocol/catalogue.ts";
import { segmentSchema } from "../../shared/protocol/segments.ts";
import { fuzz, PARSERS } from "./parsers.ts";

/** Ten times the slowest input, and a small part of what anything quadratic in these inputs takes. */
const MOST_CPU_MS = 1000;

test.each(Object.keys(PARSERS))("spoiled %s get a short answer, without a crash or a stall", async (name) => {
  const { cpuMs, messageLength } = await fuzz(PARSERS[name], 1, 150);
  expect(cpuMs).toBeLessThan(MOST_CPU_MS);
  expect(messageLength).toBeLessThan(5000);
});

test.each([
  ["title", titleSchema],
  ["segment", segmentSchema],
])("a %s of piled accents is refused before it is normalised", (_name, schema) => {
  const before = process.threadCpuUsage();
  expect(schema.safeParse(`a${"\u0301".repeat(60_000)}${"\u0316".repeat(60_000)}`).success).toBe(false);
  expect(process.threadCpuUsage(before).user / 1000).toBeLessThan(MOST_CPU_MS);
  expect(schema.parse(" e\u0301 ")).toBe("é");
});
