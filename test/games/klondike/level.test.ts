import { expect, test } from "@jest/globals";
import { DECK } from "../../../shared/cards/card.ts";
import { klondike } from "../../../shared/games/klondike/game.ts";
import { layOut } from "../../../shared/games/klondike/level.ts";

const { schema, toPosition } = klondike.level;
const dealt = layOut(DECK, { drawCount: 1, stockRecycleLimit: -1 });
const file = () => JSON.parse(JSON.stringify(dealt.secret));
const issuesOf = (level) =>
  schema.safeParse(level).error.issues.map(({ path, message }) => [path.join("."), message]);

test("a level file gives its deal, with draw one and unlimited recycling unless it says otherwise", () => {
  expect(toPosition(schema.parse({ ...file(), id: 7, note: "ignored" }))).toEqual(dealt);
  expect(toPosition(schema.parse({ ...file(), drawCount: 3, stockRecycleLimit: 2 }))).toMatchObject({
    drawCount: 3,
    recyclesLeft: 2,
  });
});

test.each(["th", " TH ", "10H", "10 h", "10♥", "T♥\uFE0F", "１０Ｈ", "T\u00A0H"])(
  "%j is the ten of hearts",
  (typed) => {
    const level = JSON.parse(JSON.stringify(file()).replace("TH", typed));
    expect(schema.parse(level)).toEqual(schema.parse(file()));
  },
);

test("a repeated card is named with both its places, and so is the card that is missing", () => {
  const level = file();
  level.stock[23] = "2S";
  expect(issuesOf(level)).toEqual([
    ["stock.23", "duplicate card 2S, already at tableau[1][0]"],
    ["", "missing card KC"],
  ]);
});

test.each([
  ["tableau.2.1", '"1S" is not a card', (level) => (level.tableau[2][1] = "1s")],
  ["stock.0", "expected a card", (level) => (level.stock[0] = null)],
  ["tableau", "expected 7 columns", (level) => level.tableau.pop()],
  ["tableau.6", "column 7 has 6 cards", (level) => level.stock.push(level.tableau[6].pop())],
  ["stock", "at most 52 cards", (level) => (level.stock = Array(1000).fill("AS"))],
  ["drawCount", "expected 1 or 3", (level) => (level.drawCount = 2)],
  ["stockRecycleLimit", "-1 for no limit", (level) => (level.stockRecycleLimit = -2)],
])("a fault at %s is reported as: %s", (path, message, spoil) => {
  const level = file();
  spoil(level);
  expect(issuesOf(level)).toEqual([[path, expect.stringContaining(message)]]);
});
