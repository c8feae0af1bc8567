import { expect, test } from "@jest/globals";
import { viewOf, withoutSecret } from "../../../shared/contract/rules.ts";
import { spider } from "../../../shared/games/spider/game.ts";
import { parseLevel } from "../../../shared/levels/read-level.ts";
import { randomFor } from "../klondike/positions.ts";
import { SHORT_LEVEL, level, position } from "./positions.ts";
import { probe } from "./probe.ts";

const KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S";
const DEAL = { type: "deal" };
const predicted = (from, action) => spider.reduce(withoutSecret(viewOf(spider, from)), action);

test.each([
  ["one-suit", "S", [6, 6, 6, 6, 5, 5, 5, 5, 5, 5]],
  ["two-suits", "HS", [6, 6, 6, 6, 5, 5, 5, 5, 5, 5]],
  ["four-suits", "CDHS", [6, 6, 6, 6, 5, 5, 5, 5, 5, 5]],
  ["eight-columns", "CDHS", [6, 6, 6, 6, 6, 6, 6, 6]],
])("%s deals 104 cards of %s, with one face up in each column", (preset, suits, heights) => {
  const dealt = spider.deal(spider.presets[preset].config, randomFor(1));
  expect(dealt.tableau.map((column) => column.findIndex(Boolean) + 1)).toEqual(heights);
  expect(dealt.tableau.map((column) => column.length)).toEqual(heights);
  const deck = [...suits].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
  expect(probe.pieces(dealt).toSorted()).toEqual(
    Array(8 / suits.length)
      .fill(deck)
      .flat()
      .sort(),
  );
  expect(spider.progress(dealt)).toBe(0);
});

test("a move that completes a run turns up both cards that it uncovers", () => {
  const step = spider.reduce(position([`5H | ${KING_TO_TWO}`, "9C | AS"]), { type: "move", from: 1, to: 0 });
  expect(step).toMatchObject({ revealed: true, position: { tableau: [["5H"], ["9C"]] } });
  expect(step.events.map(({ type, col }) => [type, col])).toEqual([
    ["moved", undefined],
    ["flipped", 1],
    ["completed", 0],
    ["flipped", 0],
  ]);
});

test("a run completed by a dealt card is not predicted, and its events follow the predicted ones", () => {
  const before = position([KING_TO_TWO, "9C"], ["AS 4H"]);
  expect(predicted(before, DEAL).events).toEqual([{ type: "dealt" }]);
  expect(spider.reduce(before, DEAL).events).toEqual([{ type: "dealt" }, { type: "completed", col: 0 }]);
});

test("a card that a prediction cannot name is neither moved nor built on, nor the cause of a loss", () => {
  const guess = predicted(position(["5H", "9C"], ["8S 7S"]), DEAL).position;
  expect(spider.legalActions(guess)).toEqual([]);
  expect(spider.outcome(guess)).toBeNull();
});

test("dealing cannot be undone in ranked play, and is no progress", () => {
  const step = spider.reduce(position(["2S | 5H", "9C"], ["8S 7S"]), DEAL);
  expect([step.revealed, spider.progress(step.position)]).toEqual([true, 0]);
});

test.each([
  [{ ...SHORT_LEVEL, deals: [] }, "do not make whole runs of one suit: 1 like 2S, but 0 like AS"],
  [{ ...SHORT_LEVEL, deals: [["AS"]] }, "deals[0]: has 1 cards, but there are 4 columns"],
  [{ ...SHORT_LEVEL, stacking: "rank" }, 'stacking: expected "suit" or "colour"'],
  [level([`${KING_TO_TWO} AS`, ""]), "tableau[0]: holds a complete run"],
  [level([`${KING_TO_TWO} |`, "AS"]), "top card must be face up"],
  [level([KING_TO_TWO, "AC"]), "do not make whole runs of one suit"],
  [level(["AS"]), "expected 2 to 10 columns"],
  [level(Array(9).fill(`AS ${KING_TO_TWO}`)), "has 117 cards, but two decks have 104"],
  [level(["", ""]), "won before the first move"],
])("a faulty level is refused, and told why (%#)", (file, message) => {
  expect(parseLevel(spider, file).message).toContain(message);
});

test("a level that stacks by colour may make a run of two suits", () => {
  expect(parseLevel(spider, level([KING_TO_TWO, "ac"], [], "colour")).ok).toBe(true);
});
