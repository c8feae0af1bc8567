import { expect, test } from "@jest/globals";
import { identifyLevel } from "../../../server/play/dealer/level-file.ts";
import { freeCell } from "../../../shared/games/freecell/game.ts";
import { parseLevel } from "../../../shared/levels/read-level.ts";

const { columns } = parseLevel(freeCell, { freecellDeal: 1 }).level;

test.each([
  [1, "JD 2D 9H JC 5D 7H 7C 5H", "6S 9C 2H 6H 6C 3D 8C TC"],
  [617, "7D AD 5C 3S 5S 8C 2D AH", "JD KS KC 4H JC 6C JH QH"],
])("deal %i is Microsoft's", (freecellDeal, bottoms, tops) => {
  const { tableau } = parseLevel(freeCell, { freecellDeal }).position;
  expect(tableau.map((column) => column[0]).join(" ")).toBe(bottoms);
  expect(tableau.map((column) => column.at(-1)).join(" ")).toBe(tops);
});

test("the highest deal number still gives a whole deck", () => {
  expect(parseLevel(freeCell, parseLevel(freeCell, { freecellDeal: 2 ** 31 - 1 }).level).ok).toBe(true);
});

test("cards as people type them, and other keys, give the same level", () => {
  const typed = columns.map((column) => column.map((card) => ` ${card.replace("T", "10").toLowerCase()}`));
  expect(parseLevel(freeCell, { id: 1, columns: typed }).level).toEqual({ columns, cellCount: 4 });
});

test.each([{ columns }, { freecellDeal: 1 }])("a file of either form is known as FreeCell", (file) => {
  expect(identifyLevel(file, [{ game: freeCell }])).toMatchObject({ ok: true, level: { columns } });
});

test.each([
  [{}, "expected either columns or freecellDeal"],
  [{ columns, freecellDeal: 2 }, "expected either columns or freecellDeal"],
  [{ freecellDeal: 0 }, "freecellDeal: expected a whole number from 1 to 2147483647"],
  [{ freecellDeal: "1.000" }, "freecellDeal: expected a whole number"],
  [{ freecellDeal: 1, cellCount: 5 }, "cellCount: expected a whole number from 0 to 4"],
  [{ columns: columns.slice(1) }, "expected 8 columns"],
  [{ columns: columns.with(0, columns[0].with(0, "2D")) }, "duplicate card 2D"],
  [{ columns: columns.with(0, columns[0].slice(1)) }, "missing card JD"],
])("a faulty level is refused, and told why (%#)", (file, message) => {
  expect(parseLevel(freeCell, file).message).toContain(message);
});
