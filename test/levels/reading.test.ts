import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { ballSort, BUILT_IN_GAMES, freeCell, klondike, pickAndMatch } from "../../shared/games/registry.ts";
import { identifyGame } from "../../shared/levels/identify.ts";
import { parseJsonText } from "../../shared/levels/json-text.ts";
import { describeFaults } from "../../shared/levels/parse.ts";
import { parseLevel, readLevel } from "../../shared/levels/read-level.ts";
import { PROBES } from "../games/probes.ts";

const faults = (game, data) => describeFaults(readLevel(game, data).faults ?? []);
const warnings = (game, data) => describeFaults(readLevel(game, data).warnings);
const sample = (game) => parseLevel(game, PROBES[game.name].levels[0]).level;
const MIXED = [
  ["red", "blue"],
  ["blue", "red"],
];

test("JSON is read as JSON.parse reads it, whatever spaces and comments lie around it", () => {
  const property = fc.property(fc.json({ stringUnit: "binary" }), (text) => {
    expect(parseJsonText(`\u00a0/* "a */${text}\u2003// end`)).toEqual({ ok: true, value: JSON.parse(text) });
  });
  fc.assert(property, { seed: 1 });
  expect(parseJsonText('{"a":\u00a0["b\u00a0c",],}').value).toEqual({ a: ["b\u00a0c"] });
});

test.each([
  ['{"a": {"b": 1,\n "b": 2}}', 'line 2, column 2: "b" is given twice'],
  ['{"a": 1\r\n"b": 2}', 'line 2, column 1: is not valid JSON at "b": expected a comma'],
  ["{“a”: 1}", "straight double quotes"],
  ["", "the end of the file: expected a value"],
])("a fault of syntax has its line and cause (%#)", (text, message) => {
  expect(parseJsonText(text).message).toContain(message);
});

test.each([
  "EMPTY",
  " Empty ",
  "empty_slot",
  "none",
  "null",
  null,
  "",
  " ",
  "-",
  "_",
  ".",
  0,
  "0",
  -1,
  false,
])("%j pads a tube", (word) => {
  expect(readLevel(ballSort, { tubes: [...MIXED, [word, word]] }).level).toMatchObject({
    capacity: 2,
    tubes: [...MIXED, []],
  });
});

test.each([
  [{ tubes: [...MIXED, ["vacío", "vacío"]] }, 'if "vacío" means an empty place, add "padding": "vacío"'],
  [{ tubes: [...MIXED, ["hueco", "hueco"], []] }, '"hueco" may be a colour or an empty place'],
  [
    {
      tubes: [
        ["r", "X"],
        ["r", "x"],
      ],
      emptyTubes: 1,
    },
    '"x" may be a colour or an empty place',
  ],
  [{ tubes: [[1, 2], [2, 1], [0, 0], []] }, "0 may be a colour or an empty place"],
  [
    {
      tubes: [
        ["none", "red"],
        ["red", "none"],
      ],
    },
    'tubes[0][0]: "none" means an empty place, but a ball lies on it',
  ],
  [{ tubes: [...MIXED, [], []], emptyTubes: 1 }, "emptyTubes: is 1, but 2 of the tubes listed are empty"],
  [{ tubes: MIXED, emptyTube: 1 }, 'emptyTube: is not a key; did you mean "emptyTubes"?'],
  [{ tubes: [{ balls: MIXED[0], emptyTubes: 1 }, MIXED[1]] }, "tubes[0].emptyTubes: is read only at the top"],
  [{ tubes: [...MIXED, []], stars: { two: 3, three: 9 } }, "three stars cannot be easier"],
])("what could be read in two ways is named (%#)", (level, message) => {
  expect(faults(ballSort, { capacity: 2, ...level })).toContain(message);
});

test.each([
  [{ tubes: [[0, 1], [1, 0], []] }, [["0", "1"], ["1", "0"], []]],
  [{ tubes: [...MIXED, ["x", "x"]], padding: "X" }, [...MIXED, []]],
  [{ tubes: MIXED, empty_tubes: 1 }, [...MIXED, []]],
  [{ tubes: MIXED, emptyTubes: "1", capacity: " 2", skipPureTubeToEmpty: "TRUE" }, [...MIXED, []]],
  [{ tubes: [...MIXED, []], emptyTubes: 1 }, [...MIXED, []]],
  [{ tubes: [...MIXED, []].map((balls, id) => ({ id, Balls: balls })) }, [...MIXED, []]],
])("tubes are read in their other forms (%#)", (level, tubes) => {
  expect(readLevel(ballSort, { capacity: 2, ...level })).toMatchObject({ level: { tubes }, warnings: [] });
});

test("a stored level keeps a colour that a file would now take for padding, so its replay holds", () => {
  const tubes = [["none", "red"], ["red", "none"], []];
  expect(ballSort.level.schema.parse({ capacity: 2, tubes }).tubes).toEqual(tubes);
});

test("a Klondike rule is applied under its other names, and named when it is misspelt or misplaced", () => {
  const { tableau, stock } = sample(klondike);
  expect(readLevel(klondike, { tableau, stock, Draw: 3, redeals: 2 }).level).toMatchObject({
    drawCount: 3,
    stockRecycleLimit: 2,
  });
  expect(faults(klondike, { tableau, stock, drawCuont: 3 })).toContain('did you mean "drawCount"?');
  expect(faults(klondike, { tableau, stock, rules: { draw: 3 } })).toContain(
    "rules.draw: is read only at the top",
  );
  expect(warnings(klondike, { tableau, stock, drawStyle: 3 })).toContain('did you mean "drawCount"?');
});

test("Klondike's passes through the stock are one more than its redeals", () => {
  const { tableau, stock } = sample(klondike);
  const limitOf = (rules) => readLevel(klondike, { tableau, stock, ...rules }).level.stockRecycleLimit;
  expect(
    [{ passes: 1 }, { max_passes: "3" }, { passes: -1 }, { passes: 3, redeals: 2 }].map(limitOf),
  ).toEqual([0, 2, -1, 2]);
  expect(faults(klondike, { tableau, stock, passes: 3, redeals: 3 })).toContain(
    "passes: is 3, which is 2 redeals",
  );
  expect(faults(klondike, { tableau, stock, passes: 0 })).toContain("passes: expected -1");
});

test("a title under the key __proto__ is refused, not dropped", () => {
  const title = JSON.parse('{"en": "One", "__proto__": "Two"}');
  expect(faults(ballSort, { capacity: 2, tubes: [...MIXED, []], title })).toContain(
    "title.__proto__: cannot",
  );
});

test.each([
  ["red", "blue", "nichts"],
  ["r", "b", "nichts"],
  ["ball_1", "ball_2", "nichts"],
  ["r", "b", "e"],
])(
  "among %s and %s, %s on top is named as possible padding although it fills no tube",
  (one, other, word) => {
    const tubes = [
      [one, other],
      [other, word],
      [one, word],
    ];
    expect(faults(ballSort, { capacity: 2, tubes, emptyTubes: 1 })).toContain(
      `"${word}" may be a colour or an empty place`,
    );
    expect(readLevel(ballSort, { capacity: 2, tubes, emptyTubes: 1, padding: word }).level.tubes).toEqual([
      [one, other],
      [other],
      [one],
      [],
    ]);
  },
);

test.each(BUILT_IN_GAMES)("$name: a stray key is named in whichever object it lies", (game) => {
  const level = JSON.parse(JSON.stringify(sample(game)));
  const objects = [];
  JSON.stringify(level, (_, value) => (value?.constructor === Object && objects.push(value), value));
  for (const object of objects) {
    object.glitter = 1;
    expect(faults(game, level) + warnings(game, level)).toContain("glitter");
    delete object.glitter;
  }
  expect(readLevel(game, { ...level, id: 4, Title: "First" })).toMatchObject({
    labels: { title: "First" },
    warnings: [],
  });
  expect(identifyGame(level, BUILT_IN_GAMES).value).toBe(game);
});

test("a level that has another game's marker is read as the game that it fits", () => {
  const { cols, ...rest } = sample(pickAndMatch);
  expect(identifyGame({ ...rest, columns: cols }, BUILT_IN_GAMES).value).toBe(pickAndMatch);
  expect(identifyGame({ ...rest, columns: cols, items: [] }, BUILT_IN_GAMES).value).toBe(pickAndMatch);
  expect(readLevel(pickAndMatch, { ...rest, columns: cols }).level.cols).toBe(cols);
  const twin = { ...ballSort, name: "water-sort" };
  expect(identifyGame(sample(ballSort), [ballSort, twin]).message).toContain("--game");
  expect(identifyGame({ ...sample(ballSort), game: "Water Sort" }, [ballSort, twin]).value).toBe(twin);
});

const first = parseLevel(freeCell, { freecellDeal: 1 }).level;
const board = first.columns.map((column) => column.join(" ")).join("\n");
const rows = [0, 1, 2, 3, 4, 5, 6].map((row) => first.columns.map((column) => column[row] ?? "").join(" "));

test.each([
  board,
  `${board.replace(/^/gm, ": ").replaceAll("T", "10").replaceAll("\n", "\r\n")}\r\n\r\n`,
  `Foundations: H-0 C-0 D-0 S-0\nFreecells:\n${board.toLowerCase()}`,
  `# Deal 1\nFC: - - - -\n${board}`,
  rows.join("\n"),
])("a FreeCell board is read as text (%#)", (text) => {
  expect(readLevel(freeCell, text).level).toEqual(first);
});

test("a FreeCell board may start in mid-game, and its faults have their lines", () => {
  const text = `Foundations: H-0 C-Q D-K S-K\nFreecells: - KC\n: ${[..."KQJT98765432A"].map((rank) => `${rank}H`).join(" ")}${"\n:".repeat(7)}`;
  const { level, position } = readLevel(freeCell, text);
  expect(position.cells).toEqual([["KC"], [], [], []]);
  expect(position.foundations.map(({ length }) => length)).toEqual([13, 0, 13, 12]);
  expect(parseLevel(freeCell, level).level).toEqual(level);
  expect(faults(freeCell, board.replace("2D", "2X"))).toMatch(/^line 2: "2X" is not a card/);
});

test("padding in tubes that are listed from the top is named too", () => {
  const tubes = [
    [0, 1, 2],
    [0, 2, 1],
    [0, 1, 2],
  ];
  expect(faults(ballSort, { capacity: 3, tubes })).toContain('if "0" means an empty place');
});

test("a key that is not read suggests the one that has the longest word in common", () => {
  expect(warnings(ballSort, { capacity: 2, tubes: MIXED, spareTubes: 1 })).toContain(
    'did you mean "emptyTubes"?',
  );
});
