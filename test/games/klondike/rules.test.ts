import { describe, expect, test } from "@jest/globals";
import { DECK } from "../../../shared/cards/card.ts";
import { viewOf, withoutSecret } from "../../../shared/contract/rules.ts";
import { klondike } from "../../../shared/games/klondike/game.ts";
import * as steps from "../../../shared/games/klondike/steps.ts";
import { play, position, randomFor } from "./positions.ts";

const column = (col) => ({ zone: "tableau", col });
const foundation = (col) => ({ zone: "foundation", col });
const waste = { zone: "waste", col: 0 };
const move = (from, to, count = 1) => ({ type: "move", from, to, count });
const draw = { type: "draw" };
const autoComplete = { type: "autoComplete" };
const deal = (seed, preset = "draw-1") => klondike.deal(klondike.presets[preset].config, randomFor(seed));
const seen = (current) => withoutSecret(viewOf(klondike, current));

test("a deal shows the top card of seven growing columns and withholds the other 45", () => {
  const start = deal(1);
  expect(start.tableau.map((cards) => cards.length)).toEqual([1, 2, 3, 4, 5, 6, 7]);
  expect(start.tableau.map((cards) => cards.findIndex(Boolean))).toEqual([0, 1, 2, 3, 4, 5, 6]);
  expect(start.stockCount).toBe(24);
  expect([...start.secret.tableau.flat(), ...start.secret.stock].sort()).toEqual(DECK.toSorted());
  expect(JSON.stringify(viewOf(klondike, start)).match(/"[2-9ATJQK][SHDC]"/g)).toHaveLength(7);
});

describe("moves", () => {
  const start = position(["2D | 9S 8H 7C", "TD", "", "9C", "KH | 3S"], {
    waste: "4D 2S",
    foundations: { S: 1 },
  });

  test.each([
    ["move.no_such_pile", move(column(5), column(0))],
    ["move.no_such_pile", move(column(0), foundation(-1))],
    ["move.no_such_pile", move({ zone: "waste", col: 1 }, foundation(0))],
    ["move.to_waste", move(column(0), waste)],
    ["move.same_pile", move(column(0), column(0))],
    ["move.empty_source", move(column(2), column(0))],
    ["move.bad_count", move(column(0), column(1), 5)],
    ["move.bad_count", move(column(0), column(1), 0)],
    ["move.bad_count", move(column(0), column(1), -1)],
    ["move.one_card_only", move(waste, column(1), 2)],
    ["move.one_card_only", move(column(0), foundation(1), 2)],
    ["move.face_down", move(column(4), column(2), 2)],
    ["move.king_only", move(column(1), column(2))],
    ["move.tableau_mismatch", move(column(0), column(1), 2)],
    ["move.foundation_mismatch", move(waste, foundation(3))],
    ["move.foundation_mismatch", move(foundation(0), foundation(3))],
    ["auto_complete.unavailable", autoComplete],
  ])("%s refuses %j", (code, action) => {
    expect(klondike.reduce(start, action)).toEqual({ ok: false, code });
  });

  test("the legal actions are the run, its upper part, a card going home and the draw", () => {
    expect(klondike.legalActions(start)).toEqual([
      move(column(0), column(3), 2),
      move(column(0), column(1), 3),
      move(column(3), column(1)),
      move(waste, foundation(0)),
      draw,
    ]);
  });

  test("only a move that turns up a card reveals, and lastFlipped lasts one action", () => {
    expect(klondike.reduce(start, move(column(0), column(3), 2)).revealed).toBe(false);
    const step = klondike.reduce(start, move(column(0), column(1), 3));
    expect(step).toMatchObject({ revealed: true, position: { lastFlipped: "2D", allFaceUp: false } });
    expect(step.events).toEqual([
      { type: "moved", from: column(0), to: column(1), count: 3 },
      { type: "flipped", col: 0 },
    ]);
    expect(play(step.position, draw).lastFlipped).toBeNull();
  });

  test("the waste needs no col, and a move of one card no count", () => {
    const short = { type: "move", from: { zone: "waste" }, to: foundation(0) };
    expect(klondike.actionSchema.parse(short)).toEqual(move(waste, foundation(0)));
    expect(play(start, short)).toEqual(play(start, move(waste, foundation(0))));
  });

  test("the specification's step functions follow the same rules", () => {
    expect([0, 1, 2, 9].map((col) => steps.canMoveToTableau(start, "9S", col))).toEqual([
      false,
      true,
      false,
      false,
    ]);
    expect(["2S", "AH", "2H", null].map((card) => steps.canMoveToFoundation(start, card))).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(steps.moveCards(start, column(0), column(1), 3).lastFlipped).toBe("2D");
    expect(steps.moveCards(start, column(0), column(1), 2)).toBe(start);
    expect(steps.drawFromStock(start).stockCount).toBe(2);
    expect(steps.getValidMoves(start)).toHaveLength(5);
  });
});

describe("the stock", () => {
  const stock = "2C 3C 4C 5C 6C";

  test("a recycled waste comes again in the same order, and reveals nothing new", () => {
    let current = position(["KS"], { stock, drawCount: 3 });
    const trace = Array.from({ length: 5 }, () => {
      const step = klondike.reduce(current, draw);
      current = step.position;
      return [current.waste.join(" "), step.revealed, ...step.events];
    });
    expect(trace).toEqual([
      ["2C 3C 4C", true, { type: "drawn", count: 3 }],
      [stock, true, { type: "drawn", count: 2 }],
      ["", false, { type: "recycled" }],
      ["2C 3C 4C", false, { type: "drawn", count: 3 }],
      [stock, false, { type: "drawn", count: 2 }],
    ]);
  });

  test("going back to the position before a draw of three finds the stock as it was", () => {
    const start = position(["KS"], { stock, drawCount: 3 });
    play(start, draw, draw, draw, draw);
    expect(play(start, draw).waste).toEqual(["2C", "3C", "4C"]);
  });

  test("a game with no recycle and no move left is lost", () => {
    const start = position(["AS | 9H"], { stock: "2C", stockRecycleLimit: 1 });
    expect(klondike.outcome(play(start, draw))).toBeNull();
    const end = play(start, draw, draw, draw);
    expect(klondike.reduce(end, draw)).toEqual({ ok: false, code: "draw.no_recycles" });
    expect(klondike.outcome(end)).toEqual({ outcome: "lost", reason: "deadlock" });
    expect(klondike.reduce(position(["KS"]), draw)).toEqual({ ok: false, code: "draw.no_cards" });
  });
});

test.each([
  [true, ["KS"], { stock: "KH" }],
  [true, ["KS", "KH"], { drawCount: 3, stockRecycleLimit: 0 }],
  [false, ["KS | KH"], {}],
  [false, ["KS"], { waste: "KH", drawCount: 3 }],
  [false, ["KS"], { stock: "KH", stockRecycleLimit: 5 }],
])("auto-complete is offered (%s) only when the finish is certain: %j %j", (offered, columns, rest) => {
  const start = position(columns, { foundations: { S: 12, H: 12, D: 13, C: 13 }, ...rest });
  const step = klondike.reduce(start, autoComplete);
  expect(step.ok && klondike.outcome(step.position).outcome === "won").toBe(offered);
});

describe("a prediction", () => {
  const start = position(["AS | 9H", "TS"], { stock: "2C AD", stockRecycleLimit: 0 });
  const actions = [move(column(0), column(1)), draw, draw];

  test("leaves revealed cards null and is otherwise what the server will say", () => {
    expect(play(seen(start), ...actions)).toEqual({
      ...seen(play(start, ...actions)),
      tableau: [[null], ["TS", "9H"]],
      waste: [null, null],
    });
  });

  test("neither moves a card that it cannot name nor calls the game lost", () => {
    const predicted = play(seen(start), ...actions);
    expect(klondike.reduce(predicted, move(waste, foundation(2))).code).toBe("move.face_down");
    expect(klondike.legalActions(predicted)).toEqual([]);
    expect(klondike.outcome(predicted)).toBeNull();
  });
});

test("sending a card to its foundation and back earns nothing", () => {
  const score = (view, moves) =>
    klondike.score(view, { won: false, moves, undos: 0, elapsedMs: 0, timeLimitMs: null, par: null });
  const start = position(["2H AS"]);
  const home = play(start, move(column(0), foundation(0)));
  const back = play(home, move(foundation(0), column(0)));
  expect(score(home, 1)).toBeGreaterThan(score(start, 0));
  expect(score(back, 2)).toBe(score(start, 0));
  expect(score(play(back, move(column(0), foundation(0))), 3)).toBe(score(home, 1));
});

test("the numbers of ways to play a fixed deal do not change", () => {
  const perft = (current, depth) =>
    depth === 0
      ? 1
      : klondike
          .legalActions(current)
          .reduce((sum, action) => sum + perft(play(current, action), depth - 1), 0);
  expect([1, 2, 4, 8].map((depth) => perft(deal(7), depth))).toEqual([3, 9, 94, 24673]);
  expect([1, 2, 4, 8].map((depth) => perft(deal(7, "draw-3"), depth))).toEqual([3, 10, 135, 34753]);
});
