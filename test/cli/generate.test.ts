import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "@jest/globals";
import { runWithFiles } from "./run-command.ts";

const SMALL = [
  "generate",
  "ball-sort",
  "pack",
  "-n",
  "5",
  "--par",
  "10,14,12",
  "--config",
  '{"colorCount": 4}',
];

test("a pack follows its curve as check measures it, and its seed gives it again", () => {
  const made = runWithFiles([...SMALL, "--seed", "one"]);
  const { lines, status } = runWithFiles(["check", "pack", "--json"], made.written);
  expect(lines.map((line) => JSON.parse(line).par)).toEqual([10, 12, 14, 13, 12]);
  expect([made.status, status]).toEqual([0, 0]);

  const files = { "pack/level-009.json": "old", "pack/mine.json": "mine" };
  const again = runWithFiles([...SMALL, "--seed", "one", "--force"], files);
  expect(again.written).toEqual({ ...made.written, "pack/mine.json": "mine" });
});

test.each([
  [[], "pack already has level-001.json"],
  [["--config", '{"colourCont": 4}'], "colourCont"],
  [["--preset", "tiny"], 'no preset "tiny"'],
  [["--par", "easy"], "Give numbers"],
])("a refusal names its cause and writes nothing (%#)", (options, cause) => {
  const files = { "pack/level-001.json": "mine" };
  const { status, stderr, written } = runWithFiles([...SMALL, ...options], files);
  expect([status, stderr, written]).toEqual([1, expect.stringContaining(cause), files]);
});

test("a studio's own game is generated, checked and solved", () => {
  const own = ["--own-games", resolve("examples/pairs/solver.ts")];
  const { written, stderr } = runWithFiles(["generate", "pairs", "pack", "-n", "3", "--no-picture", ...own]);
  expect(stderr).toBe("");
  expect(runWithFiles(["check", "pack", ...own], written).lines.at(-1)).toBe("3 passed, 0 failed");
  const { lines } = runWithFiles(["solve", "pairs", "pack/level-001.json", "--json", ...own], written);
  expect(JSON.parse(lines[0]).verdict).toBe("winnable");
});

test.each([["verify", "r.json"], ["serve"], ["check", "r.json"]])(
  "%s names a module that has no game",
  (...args) => {
    const files = {
      "none.mjs": "export const x = 1;",
      "r.json": readFileSync("test/fixtures/replays/spider.json"),
    };
    const { status, stderr } = runWithFiles([...args, "--own-games", "none.mjs"], files);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/none.mjs cannot be loaded: .* exports neither/),
    ]);
  },
);
