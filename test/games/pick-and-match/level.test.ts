import { expect, test } from "@jest/globals";
import { pickAndMatch as game } from "../../../shared/games/pick-and-match/game.ts";
import { parseLevel } from "../../../shared/levels/read-level.ts";
import { probe } from "./probe.ts";

const [LEVEL] = probe.levels;
const withItems = (items) => parseLevel(game, { ...LEVEL, items });
const withItem = (index, change) => withItems(LEVEL.items.with(index, { ...LEVEL.items[index], ...change }));
const { position } = parseLevel(game, LEVEL);

test("letter case and spaces do not change a kind", () => {
  expect(withItem(0, { color: " GREEN\u00a0", shape: "Circle\t" }).position).toEqual(position);
});

test("neither the file's order nor its own ids reach the position", () => {
  expect(withItems(LEVEL.items.toReversed().map((item) => ({ ...item, id: item.color }))).position).toEqual(
    position,
  );
});

test("the tray holds 7 unless the level says otherwise", () => {
  expect(parseLevel(game, { ...LEVEL, trayCapacity: undefined }).position.trayCapacity).toBe(7);
  expect(parseLevel(game, { ...LEVEL, trayCapacity: 5 }).position.trayCapacity).toBe(5);
});

test("any words name a kind, and they do not run together", () => {
  const kinds = [
    ["__proto__", "constructor"],
    ["a b", "c"],
    ["a", "b c"],
  ];
  const items = kinds.flatMap(([color, shape], row) =>
    [0, 1, 2].map((col) => ({ color, shape, row, col, layer: 0 })),
  );
  expect(withItems(items).ok).toBe(true);
});

test("a kind may appear any multiple of three times only with repeatKinds, which the refusal names", () => {
  const [, repeating] = probe.levels;
  expect(parseLevel(game, repeating).position.itemCount).toBe(48);
  for (const repeatKinds of [undefined, false]) {
    expect(parseLevel(game, { ...repeating, repeatKinds }).message).toMatch(/12 times.*"repeatKinds": true/);
  }
  expect(parseLevel(game, { ...repeating, items: repeating.items.slice(1) }).message).toContain(
    "red star appears 11 times, but each kind must appear a multiple of 3 times",
  );
});

test("a level or a config without repeatKinds is stored without it", () => {
  expect(Object.keys(parseLevel(game, LEVEL).level)).not.toContain("repeatKinds");
  const { config } = game.presets.classic;
  expect(JSON.stringify(game.configSchema.parse(config))).toBe(JSON.stringify(config));
});

test.each([
  [
    "a misspelt colour",
    withItem(0, { color: "gren" }),
    "items[0]: gren circle appears once, but each kind must appear exactly 3 times",
  ],
  ["an item off the board", withItem(4, { col: 3 }), "items[4].col: column 3 is off a board of 3 columns"],
  [
    "two items in one place",
    withItem(1, { col: 0 }),
    "items[1]: has the same row, column and layer as items[0]",
  ],
  ["a blank shape", withItem(2, { shape: " " }), "items[2].shape: Too small"],
  ["a fractional layer", withItem(2, { layer: 0.5 }), "items[2].layer: Invalid input"],
  ["too few items", withItems(LEVEL.items.slice(0, 6)), "items: Too small: expected array to have >=9 items"],
  ["too many items", withItems(Array(1e6).fill(null)), "items: Too big: expected array to have <=300 items"],
  ["a missing levelTime", parseLevel(game, { ...LEVEL, levelTime: undefined }), "levelTime: Invalid input"],
])("%s is named", (_, parsed, message) => {
  expect(parsed.message).toContain(message);
});
