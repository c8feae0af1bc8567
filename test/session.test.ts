import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { ballSort } from "../shared/games/ball-sort/game.ts";
import { klondike } from "../shared/games/klondike/game.ts";
import { pickAndMatch } from "../shared/games/pick-and-match/game.ts";
import { BUILT_IN_GAMES } from "../shared/games/registry.ts";
import { MAX_SESSION_ACTIONS } from "../shared/protocol/limits.ts";
import { layOut } from "../shared/session/deal.ts";
import { advance, atTime, beginSession, replayLog, scoreOf } from "../shared/session/session.ts";
import { flatBoard, TINY_BALL_SORT, TINY_BALL_SORT_WIN } from "./harness/levels.ts";

const PRACTICE = { practice: true, timeLimitMs: null, par: null };
const RANKED = { practice: false, timeLimitMs: 60_000, par: null };
const UNDO = { type: "undo" };
const DRAW = { type: "draw" };

const dealt = (game, seed = 1) =>
  layOut(game, {
    seed: seed.toString(16).padStart(64, "0"),
    config: game.presets[game.defaultPreset].config,
  });
const play = (game, terms, position, actions) =>
  replayLog(
    game,
    terms,
    beginSession(game, terms, position),
    actions.map((action, index) => ({ action, at: index })),
  );
const tiny = layOut(ballSort, { level: TINY_BALL_SORT });

test("an action must name the next number", () => {
  const { state } = play(klondike, PRACTICE, dealt(klondike), [DRAW]);
  const attempt = (seq) => advance(klondike, PRACTICE, state, seq, { action: DRAW, at: 5 });
  expect(attempt(1)).toEqual({ ok: false, code: "action.duplicate" });
  expect(attempt(2)).toMatchObject({ ok: true, state: { seq: 2 } });
  expect(attempt(3)).toEqual({ ok: false, code: "action.out_of_order" });
});

test("an action at the time limit is too late, and the timeout is dated at the limit", () => {
  const state = beginSession(klondike, RANKED, dealt(klondike));
  expect(advance(klondike, RANKED, state, 1, { action: DRAW, at: 59_999 }).ok).toBe(true);
  expect(advance(klondike, RANKED, state, 1, { action: DRAW, at: 60_000 }).code).toBe("session.finished");
  expect(atTime(RANKED, state, 59_999).ending).toBeNull();
  expect(atTime(RANKED, state, 99_000)).toMatchObject({
    at: 60_000,
    ending: { outcome: "lost", reason: "timeout" },
  });
});

test.each([
  ["a win", TINY_BALL_SORT_WIN],
  ["resigning", [{ type: "resign" }]],
])("after %s nothing is accepted, not even an undo", (_, actions) => {
  expect(play(ballSort, PRACTICE, tiny, [...actions, UNDO])).toMatchObject({ code: "session.finished" });
});

test("ranked play cannot undo a reveal, but can undo a draw of cards that it has seen", () => {
  const start = dealt(klondike);
  expect(play(klondike, RANKED, start, [UNDO]).code).toBe("undo.nothing");
  expect(play(klondike, RANKED, start, [DRAW, UNDO]).code).toBe("undo.revealed");
  expect(play(klondike, RANKED, start, [...Array(26).fill(DRAW), UNDO, UNDO]).ok).toBe(true);
  expect(play(klondike, RANKED, start, [...Array(26).fill(DRAW), UNDO, UNDO, UNDO]).code).toBe(
    "undo.revealed",
  );
});

test("a full tray ends ranked play, and leaves practice open for undo or resigning only", () => {
  const start = layOut(pickAndMatch, { level: flatBoard({ trayCapacity: 3 }) });
  const pick = (index) => ({ type: "pickItem", itemId: start.items[index].id });
  const overflow = [0, 3, 6].map(pick);
  expect(play(pickAndMatch, RANKED, start, overflow).state.ending).toEqual({
    outcome: "lost",
    reason: "tray_full",
  });
  expect(play(pickAndMatch, PRACTICE, start, overflow).state.ending).toBeNull();
  expect(play(pickAndMatch, PRACTICE, start, [...overflow, pick(1)]).code).toBe("session.dead_end");
  expect(play(pickAndMatch, PRACTICE, start, [...overflow, UNDO, UNDO, pick(1)]).ok).toBe(true);
});

test("however a player undoes, no move is replayed more than once", () => {
  let reductions = 0;
  const counted = { ...klondike, reduce: (...step) => (reductions++, klondike.reduce(...step)) };
  const backAndForth = [...Array(20).fill(UNDO), ...Array(20).fill(DRAW)];
  const actions = [...Array(31).fill(DRAW), ...Array(10).fill(backAndForth).flat()];
  expect(play(counted, PRACTICE, dealt(klondike), actions).ok).toBe(true);
  expect(reductions).toBeLessThanOrEqual(2 * actions.filter((action) => action === DRAW).length);
});

test("moves that are tried out and undone are not replayed, and give back the very same position", () => {
  let reductions = 0;
  const counted = { ...klondike, reduce: (...step) => (reductions++, klondike.reduce(...step)) };
  const { state } = play(counted, PRACTICE, dealt(klondike), [DRAW, UNDO, DRAW, DRAW]);
  const tried = [DRAW, DRAW, UNDO, UNDO].map((action) => ({ action, at: 9 }));
  expect(replayLog(counted, PRACTICE, state, tried).state.position).toBe(state.position);
  expect(reductions).toBe(5);
});

test("a session ends at the limit of actions", () => {
  const { state } = play(klondike, PRACTICE, dealt(klondike), Array(MAX_SESSION_ACTIONS).fill(DRAW));
  expect(state.ending).toEqual({ outcome: "lost", reason: "action_limit" });
});

test.each(BUILT_IN_GAMES)(
  "$name: undo walks back through the very same positions, and earns no points",
  async (game) => {
    const choices = fc.array(fc.nat(), { minLength: 1, maxLength: 90, size: "max" });
    await fc.assert(
      fc.property(fc.nat(), choices, (seed, picks) => {
        let state = beginSession(game, PRACTICE, dealt(game, seed));
        const visited = [];
        for (const pick of picks) {
          const legal = game.outcome(state.position) ? [] : game.legalActions(state.position);
          if (legal.length === 0) break;
          const next = advance(game, PRACTICE, state, state.seq + 1, {
            action: legal[pick % legal.length],
            at: 0,
          }).state;
          if (next.ending) break;
          visited.push(state);
          state = next;
        }
        for (const earlier of visited.toReversed()) {
          state = advance(game, PRACTICE, state, state.seq + 1, { action: UNDO, at: 0 }).state;
          expect(state.position).toEqual(earlier.position);
          expect(scoreOf(game, PRACTICE, state)).toBe(scoreOf(game, PRACTICE, earlier));
        }
      }),
      { seed: 1, numRuns: 15 },
    );
  },
);

test.each(BUILT_IN_GAMES)(
  "$name: a loss scores its progress since the deal, and nothing else",
  async (game) => {
    const choices = fc.array(fc.nat(), { maxLength: 60, size: "max" });
    await fc.assert(
      fc.property(fc.nat(), choices, (seed, picks) => {
        const start = dealt(game, seed);
        let state = beginSession(game, RANKED, start);
        expect(scoreOf(game, RANKED, state)).toBe(0);
        for (const pick of picks) {
          const legal = game.legalActions(state.position);
          state = advance(game, RANKED, state, state.seq + 1, {
            action: legal[pick % legal.length],
            at: state.seq,
          }).state;
          if (state.ending?.outcome === "won") break;
          const gained = game.progress(state.position) - game.progress(start);
          expect(scoreOf(game, RANKED, state)).toBe(Math.max(0, Math.round(6000 * gained)));
          if (state.ending) break;
        }
      }),
      { seed: 1, numRuns: 15 },
    );
  },
);
