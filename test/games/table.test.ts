import { describe, expect, test } from "@jest/globals";
import { pickAndMatch } from "../../shared/games/pick-and-match/game.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { createTable } from "../../shared/session/table.ts";

const SEED = "ab".repeat(32);

describe.each(BUILT_IN_GAMES)("a table of $name", (game) => {
  test("deals the same from the same seed, and afresh on each init", () => {
    const table = createTable(game, SEED);
    const first = table.getState();
    expect(createTable(game, SEED).getState()).toEqual(first);
    expect(table.init()).not.toEqual(first);
  });

  test("moves on with a legal action", () => {
    const table = createTable(game, SEED);
    const before = table.getState();
    const [action] = game.legalActions(before);
    expect(table.dispatch(action).ok).toBe(true);
    expect(table.getState()).toEqual(game.reduce(before, action).position);
  });

  test("refuses a malformed action or config, and keeps its position", () => {
    const table = createTable(game, SEED);
    const before = table.getState();
    for (const action of [null, {}, { type: "constructor" }]) {
      expect(table.dispatch(action)).toEqual({ ok: false, code: "action.malformed" });
    }
    expect(() => table.init({ noSuchSetting: 1 })).toThrow();
    expect(table.getState()).toBe(before);
  });
});

test("a table takes a config, passes refusals on, and refuses all input once the game is over", () => {
  const table = createTable(pickAndMatch, SEED);
  const { items } = table.init({ kinds: 3, layers: 1 });
  const picks = items.map(({ id }) => ({ type: "pickItem", itemId: id }));
  expect(table.dispatch({ type: "pickItem", itemId: "none" }).code).toBe("pick.no_such_item");
  expect(picks.map((pick) => table.dispatch(pick).ok)).toEqual(Array(9).fill(true));
  expect(table.dispatch(picks[0]).code).toBe("session.finished");
});
