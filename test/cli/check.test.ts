import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "@jest/globals";
import { runWithFiles } from "./run-command.ts";

const level = { capacity: 2, tubes: [["red", "blue"], ["blue", "red"], []] };
const check = (files) => runWithFiles(["check", ...Object.keys(files)], files);

test.each(["examples/pgs", "examples/levels"])("every file in %s passes", (folder) => {
  const paths = readdirSync(folder).map((name) => resolve(folder, name));
  const { status, lines } = runWithFiles(["check", ...paths]);
  expect(lines.filter((line) => !line.startsWith("ok"))).toEqual([
    expect.stringMatching(/^\d+ passed, 0 failed$/),
  ]);
  for (const path of paths) expect(lines).toContainEqual(expect.stringContaining(path));
  expect(status).toBe(0);
});

test("a level passes with its shortest line, however the file was saved", () => {
  const windows = `\ufeff${JSON.stringify(level, null, "\t").replaceAll("\n", "\r\n").replace("red", " Red")}\r\n`;
  expect(check({ "a.json": level, "b.json": windows })).toMatchObject({
    status: 0,
    lines: [
      "ok   a.json: this Ball Sort level can be solved in 3 actions, the fewest possible",
      "ok   b.json: this Ball Sort level can be solved in 3 actions, the fewest possible",
      "2 passed, 0 failed",
    ],
  });
});

test("each bad file is named with its item and cause, and the rest are still checked", () => {
  const testCase = {
    id: "counts\n\x1b[2J",
    initialState: { tubes: [{ balls: ["red"] }] },
    action: { type: "check" },
    expectedState: { moves: 4 },
  };
  const { status, lines } = check({
    "lost.json": { ...level, tubes: level.tubes.slice(0, 2) },
    "case.json": { gameplayType: "ball_sort", testCases: [testCase] },
    "no-cases.json": { gameplayType: "ball_sort" },
    "list.json": [level, { ...level, capacity: 1 }],
    "empty-list.json": [],
    "other.json": { name: "x" },
    "two-games.json": { ...level, items: [] },
    "cut.json": '{"tubes": [',
    "utf16.json": Buffer.from(`\ufeff${JSON.stringify(level)}`, "utf16le"),
    "long.json": `[${"{},".repeat(1_000_000)}{}]`,
    "wide.json": `[${'{"a":{},"b":"[,:"},'.repeat(700_000)}{}]`,
    "deep.json": "[".repeat(100_000) + "]".repeat(100_000),
  });
  expect(lines).toEqual(
    [
      "FAIL lost.json: this Ball Sort level cannot be solved",
      "FAIL case.json: counts\\x0a\\x1b[2J: expectedState.moves: expected 4, got 0",
      "FAIL no-cases.json: testCases: ",
      "ok   list.json[0]: ",
      "WARN list.json[0]: is trivial",
      "FAIL list.json[1]: capacity: Too small",
      "FAIL empty-list.json: is not a level",
      "FAIL other.json: is not a level",
      "ok   two-games.json: this Ball Sort level",
      "WARN two-games.json: items: is not read",
      "FAIL cut.json: line 1, column 12: is not valid JSON",
      "FAIL utf16.json: is not UTF-8 text",
      "FAIL long.json: has a list or an object of more than 1000000 entries",
      "FAIL wide.json: has more than 2500000 lists, objects and keys",
      "FAIL deep.json: is nested more than 64 deep",
      "2 passed, 11 failed",
    ].map((start) => expect.stringContaining(start)),
  );
  expect(status).toBe(1);
});

test("a missing file fails, and so does a deal that no search wins", () => {
  const args = ["check", "--budget-ms", "0.000001", "gone.json", "a.json"];
  const { status, lines } = runWithFiles(args, { "a.json": { freecellDeal: 11982 } });
  expect(lines[0]).toContain("FAIL gone.json: cannot be read (ENOENT");
  expect(lines[1]).toMatch(/^FAIL a.json: this FreeCell level (is undecided|cannot be solved)/);
  expect(status).toBe(1);
});

const tubes = (text) => ({ capacity: 3, tubes: text.split(" ").map((tube) => [...tube.replace("_", "")]) });

test("a pack's levels are rated in natural order, and its faults are named and drawn", () => {
  const { status, lines, written } = runWithFiles(["check", "world"], {
    "world/level1.json": level,
    "world/level2.json": tubes("abc def gha bcd efg hab cde fgh _ _"),
    "world/level3.json": tubes("aba bab _ _"),
    "world/level4.json": tubes("abc cab bca _ _"),
    "world/level10.json": tubes("_ zxy xyz _ yzx"),
    "world/level11 <b>.json": tubes("aba bab"),
    "world/level12.json": { capacity: 3 },
    "world/level13.json": { ...tubes("abc dab cda bcd _ _"), author: "A" },
    "world/.DS_Store": Buffer.from([0, 255]),
    "world/README.txt": "Our first world",
  });
  expect(lines).toEqual(
    [
      /^ok   world.level1.json: .* par 3, simulated win rate 100%$/,
      /^WARN world.level1.json: is trivial/,
      /^ok   world.level2.json/,
      /^WARN world.level2.json: is out of order: it is harder \(par \d+\) than level3.json after it \(par 6\)$/,
      /^ok   world.level3.json/,
      /^ok   world.level4.json/,
      /^ok   world.level10.json/,
      /^WARN world.level10.json: is a duplicate of level4.json/,
      /^FAIL world.level11 <b>.json: this Ball Sort level cannot be solved/,
      /^FAIL world.level12.json: tubes: /,
      /^ok   world.level13.json/,
      /^WARN world.level13.json: author: is not read/,
      /^6 passed, 2 failed, 4 warnings$/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(written["world.curve.svg"]).toContain("6. level11 &#60;b&#62;.json");
  expect(status).toBe(1);
});

test("warnings fail a check only with --strict, and --game says which game a level is", () => {
  const files = { "a.json": { ...level, author: "A" } };
  expect(runWithFiles(["check", "a.json"], files).status).toBe(0);
  expect(runWithFiles(["check", "a.json", "--strict"], files).status).toBe(1);
  const { lines } = runWithFiles(["check", "a.json", "--game", "klondike", "--json"], files);
  expect(JSON.parse(lines[0])).toMatchObject({
    status: "failed",
    faults: [{ place: "tableau" }, { place: "stock" }],
  });
});

test("a catalogue's settings are checked, and each of its packs as the game that it is listed under", () => {
  const packs = {
    one: { levels: "levels" },
    two: { levels: [tubes("abc cab bca _ _"), { items: [] }], hint: false },
  };
  const { status, lines, written } = runWithFiles(["check", "c.json"], {
    "c.json": { games: { "ball-sort": { packs } } },
    "levels/a.json": tubes("aba bab _ _"),
  });
  expect(lines).toEqual(
    [
      /^FAIL c.json:1: .*two.hint: .*did you mean "hints"/,
      /^ok   levels.a.json: .* par 6/,
      /^ok   c.json: ball-sort two\[0\]: /,
      /^FAIL c.json: ball-sort two\[1\]: tubes: /,
      /^WARN .*items: is not read/,
      /^2 passed, 2 failed/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(Object.keys(written)).toContain("ball-sort-two.curve.svg");
  expect(status).toBe(1);
});
