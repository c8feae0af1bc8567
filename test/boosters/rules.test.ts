import { describe, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { countedBudget, seeds } from "../../shared/conformance/games.ts";
import { seededRandom } from "../../shared/contract/random.ts";
import { viewOf } from "../../shared/contract/rules.ts";
import { ballSort } from "../../shared/games/ball-sort/game.ts";
import { klondike } from "../../shared/games/klondike/game.ts";
import { pickAndMatch } from "../../shared/games/pick-and-match/game.ts";
import { arrange } from "../../shared/games/pick-and-match/position.ts";
import { solver } from "../../shared/games/pick-and-match/solver.ts";
import { parseAction } from "../../shared/session/action.ts";
import { legalBoosters } from "../../shared/session/boosters.ts";
import { layOut } from "../../shared/session/deal.ts";
import { advance, atTime, beginSession, budgetOf, canUndo, scoreOf } from "../../shared/session/session.ts";
import { probe } from "../games/pick-and-match/probe.ts";

const SEED = "1".repeat(64);
const UNDO = { type: "undo" };
const use = (booster, more = {}) => ({ type: "booster", booster, ...more });
const pick = (itemId) => ({ type: "pickItem", itemId });
const move = (from, to) => ({ type: "move", from, to });

/** A session whose `act` gives "ok" or the refusal's code. */
function open(game, position, boosters, changes = {}) {
  const terms = { practice: false, timeLimitMs: null, par: null, seed: SEED, boosters, ...changes };
  const session = {
    terms,
    state: beginSession(game, terms, position),
    act(action, at = 0) {
      const step = advance(game, terms, session.state, session.state.seq + 1, { action, at });
      if (step.ok) session.state = step.state;
      return step.ok ? "ok" : step.code;
    },
    legal: () => legalBoosters(game, budgetOf(terms, session.state.boosters), session.state.position),
  };
  return session;
}

const rack = (...tubes) =>
  layOut(ballSort, { level: { capacity: 2, tubes: tubes.map((tube) => [...tube]) } });
/** One row of free tiles, named by their colour and its count so far: a1, a2, b1. */
const row = (colors, trayCapacity) =>
  arrange(
    { rows: 1, cols: colors.length, trayCapacity, levelTime: 0 },
    [...colors].map((color, col) => {
      const id =
        color +
        colors
          .slice(0, col + 1)
          .split(color)
          .slice(1).length;
      return { id, color, shape: "star", row: 0, col, layer: 0 };
    }),
  );
const dealt = (game, seed = SEED, config = game.presets[game.defaultPreset].config) =>
  layOut(game, { seed, config });

describe("any booster", () => {
  test("needs the session's leave, as often as that says", () => {
    expect(open(ballSort, rack("ab", "ba", ""), undefined).act(use("extraTube"))).toBe("booster.not_allowed");
    const session = open(ballSort, rack("ab", "ba", ""), { extraTube: 1 });
    expect(session.act(use("shuffle"))).toBe("booster.unknown");
    expect(session.act(use("constructor"))).toBe("booster.unknown");
    expect(session.act(use("extraTube", { target: 4 }))).toBe("booster.bad_target");
    expect(session.act(use("extraTube"))).toBe("ok");
    expect(session.state).toMatchObject({ moves: 0, boosters: { extraTube: 1 } });
    expect(session.state.position.tubes).toEqual([["a", "b"], ["b", "a"], [], []]);
    expect(session.act(use("extraTube"))).toBe("booster.limit_reached");
  });

  test("with a key that is not understood is no action, so it is not spent on another target", () => {
    expect(parseAction(klondike, use("reveal", { col: 3 }))).toBeNull();
    expect(parseAction(klondike, use("reveal", { target: 3 }))).toEqual(use("reveal", { target: 3 }));
  });

  test.each([true, false])("closes undo behind it (practice: %s)", (practice) => {
    const session = open(ballSort, rack("ab", "ba", ""), { extraTube: 1 }, { practice });
    const codes = [move(0, 2), use("extraTube"), UNDO, move(1, 3), UNDO, UNDO].map((each) =>
      session.act(each),
    );
    expect(codes).toEqual(["ok", "ok", "undo.booster", "ok", "ok", "undo.booster"]);
  });

  test("an extra tube gets practice out of a deadlock, where extra time would be wasted", () => {
    const terms = { practice: true, timeLimitMs: 1000 };
    const session = open(ballSort, rack("ab", "ba"), { extraTube: 1, extraTime: 1 }, terms);
    expect(session.legal()).toEqual([use("extraTube")]);
  });
});

test("extra time moves the deadline by a minute, and earns no time bonus", () => {
  expect(open(ballSort, rack("ab", "ba", ""), { extraTime: 1 }).act(use("extraTime"))).toBe(
    "booster.no_effect",
  );
  const timed = () => open(ballSort, rack("ab", "ba", ""), { extraTime: 1 }, { timeLimitMs: 10_000 });
  expect(timed().act(use("extraTime"), 10_000)).toBe("session.finished");
  const scoreAt = (at, boosted) => {
    const session = timed();
    if (boosted) session.act(use("extraTime"), 1);
    if (boosted) expect(atTime(session.terms, session.state, 99_000)).toMatchObject({ at: 70_000 });
    for (const action of [move(0, 2), move(1, 0), move(1, 2)]) expect(session.act(action, at)).toBe("ok");
    return scoreOf(ballSort, session.terms, session.state);
  };
  expect(scoreAt(5000, true)).toBe(scoreAt(5000, false));
  expect(scoreAt(69_999, true)).toBe(scoreAt(5000, false) - 2500);
});

describe("Pick-and-Match", () => {
  const fill = (session, ...ids) => ids.map((id) => session.act(pick(id)));

  test.each([true, false])(
    "a full tray waits for a revive or for resigning alone (practice: %s)",
    (practice) => {
      const all = { revive: 1, shuffle: 1, returnTiles: 1, extraSlot: 1 };
      const session = open(pickAndMatch, row("aaabbbccc", 3), all, { practice });
      expect(session.act(use("revive"))).toBe("booster.no_effect");
      fill(session, "a1", "b1", "c1");
      expect(session.state.ending).toBeNull();
      expect(canUndo(pickAndMatch, session.terms, session.state)).toBe(false);
      expect([session.act(UNDO), session.act(pick("a2"))]).toEqual(["session.dead_end", "session.dead_end"]);
      expect(session.legal()).toEqual([use("revive")]);
      expect(session.act(use("revive"))).toBe("ok");
      expect(session.state.position.tray).toEqual([]);

      fill(session, "a1", "b1", "c1");
      expect(session.state.ending).toEqual(practice ? null : { outcome: "lost", reason: "tray_full" });
      expect(canUndo(pickAndMatch, session.terms, session.state)).toBe(practice);
    },
  );

  test("returned tiles lie free on the board, which grows only if it has no room", () => {
    const session = open(pickAndMatch, dealt(pickAndMatch), { returnTiles: 1 });
    expect(session.act(use("returnTiles"))).toBe("booster.no_effect");
    const piled = ["a", "b", "c"].flatMap((color, index) =>
      [0, 1, 2].map((copy) => ({
        id: color + copy,
        color,
        shape: "star",
        row: 0,
        col: 0,
        layer: copy * 3 + index,
      })),
    );
    const tight = open(pickAndMatch, arrange({ rows: 1, cols: 2, trayCapacity: 7, levelTime: 0 }, piled), {
      returnTiles: 1,
    });
    fill(tight, "c2", "b2", "a2", "c1");
    tight.act(use("returnTiles"));
    const { rows, items, tray } = tight.state.position;
    expect([rows, tray.map(({ id }) => id)]).toEqual([2, ["a2"]]);
    expect(items.filter(({ blocked }) => !blocked)).toMatchObject([
      { id: "b1", row: 0, col: 0 },
      { id: "b2", row: 1, col: 1 },
      { id: "c1", row: 1, col: 0 },
      { id: "c2", row: 0, col: 1 },
    ]);
  });

  test("a shuffle is refused where no triple could be finished, until an extra slot makes room", () => {
    const session = open(pickAndMatch, row("aaabbbccc", 4), { shuffle: 1, extraSlot: 1 });
    fill(session, "a1", "b1", "c1");
    expect(session.act(use("shuffle"))).toBe("booster.no_effect");
    expect([session.act(use("extraSlot")), session.act(use("shuffle"))]).toEqual(["ok", "ok"]);
    expect(open(pickAndMatch, row("aaa", 4), { shuffle: 1 }).act(use("shuffle"))).toBe("booster.no_effect");
  });

  test("a shuffle leaves a position that can be won, and that tells nothing of where hidden tiles lay", () => {
    const configs = fc.constantFrom({}, { kinds: 5, itemCount: 45, repeatKinds: true }, { trayCapacity: 4 });
    let shuffled = 0;
    const property = fc.property(seeds, configs, fc.nat(20), (seed, config, picks) => {
      const random = seededRandom(seed);
      const session = open(
        pickAndMatch,
        dealt(pickAndMatch, seed, config),
        { shuffle: 1 },
        { practice: true },
      );
      for (let left = picks; left > 0; left--) {
        session.act(random.shuffled(pickAndMatch.legalActions(session.state.position))[0] ?? UNDO);
      }
      const before = session.state.position;
      const twin = open(pickAndMatch, before, { shuffle: 1 });
      twin.state = { ...session.state, position: probe.shuffleHidden!(before, random) };
      const code = session.act(use("shuffle"));
      expect(twin.act(use("shuffle"))).toBe(code);
      if (code !== "ok") return expect(solver.solve(before, countedBudget()).verdict).toBe("unwinnable");
      shuffled++;
      expect(viewOf(pickAndMatch, twin.state.position)).toEqual(viewOf(pickAndMatch, session.state.position));
      expect(solver.solve(session.state.position, countedBudget(1000)).verdict).toBe("winnable");
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
    expect(shuffled).toBeGreaterThan(50);
  });

  test("a shuffle depends on the session's seed", () => {
    const [one, other] = [SEED, "2".repeat(64)].map((seed) => {
      const session = open(pickAndMatch, dealt(pickAndMatch), { shuffle: 1 }, { seed });
      session.act(use("shuffle"));
      return session.state.position.items;
    });
    expect(one).not.toEqual(other);
  });
});

test("Klondike's reveal shows a column's face-down cards from the top, and leaves the moves as they were", () => {
  const start = dealt(klondike);
  const session = open(klondike, start, { reveal: 9 });
  expect(session.legal().map(({ target }) => target)).toEqual([1, 2, 3, 4, 5, 6]);
  const codes = [0, 2, 2, 2].map((target) => session.act(use("reveal", { target })));
  expect(codes).toEqual(["booster.bad_target", "ok", "ok", "booster.bad_target"]);
  expect(session.state.position.peeked).toEqual(
    [1, 0].map((place) => ({ col: 2, row: place, card: start.secret.tableau[2][place] })),
  );
  expect(klondike.legalActions(session.state.position)).toEqual(klondike.legalActions(start));
});
