import { expect, test } from "@jest/globals";
import { ballSort } from "../../shared/games/ball-sort/game.ts";
import { runPgs } from "../../shared/levels/pgs/run.ts";

const move = (from: number, to: number) => ({ type: "move", from, to });
const initialState = {
  tubes: [{ balls: ["red", "blue"] }, { balls: ["blue", "red"] }, { balls: [] }],
  tubeCapacity: 2,
};
const run = (testCases) => runPgs({ gameplayType: "ball_sort", testCases }, [ballSort]);
const faultsOf = (testCase) =>
  run([{ initialState, expectedState: { moves: 1 }, ...testCase }]).value[0].faults;

test.each([
  ["one action", { action: move(0, 2) }],
  ["a check, which only reads", { action: { type: "check" }, expectedState: { moves: 0 } }],
  ["checks among actions", { actions: [{ type: "check" }, move(0, 2), { type: "check" }] }],
  ["a refused last action", { actions: [move(0, 2), move(0, 1)], expectedState: { moveRejected: true } }],
  ["prose", { description: "x", action: move(0, 2), expectedState: { moves: 1, comment: "x", reason: "x" } }],
  [
    "names in another letter case",
    {
      action: move(0, 2),
      expectedState: { tubes: [["Red"], ["Blue ", "RED"], ["blue"]].map((balls, id) => ({ id, balls })) },
    },
  ],
])("a case may have %s", (_name, testCase) => {
  expect(faultsOf(testCase)).toEqual([]);
});

test.each([
  ["a wrong value", { expectedState: { moves: 2 } }, "expectedState.moves: expected 2, got 1"],
  ["a value of the wrong type", { expectedState: { moves: "1" } }, 'expected "1", got 1'],
  [
    "a list that is too short",
    { expectedState: { validMoves: [] } },
    "expectedState.validMoves: expected []",
  ],
  [
    "a wrong item",
    { expectedState: { tubes: [["red"], ["blue", "red"], ["red"]].map((balls, id) => ({ id, balls })) } },
    'expectedState.tubes[2].balls[0]: expected "red", got "blue"',
  ],
  ["an unknown expectation", { expectedState: { moves: 1, score: 0 } }, "score is not understood"],
  ["an inherited name", { expectedState: { constructor: {} } }, "constructor is not understood"],
  ["__proto__", { expectedState: JSON.parse('{"moves":1,"__proto__":1}') }, "__proto__ is not understood"],
  ["an expectation outside expectedState", { expectedEvents: [] }, 'Unrecognized key: "expectedEvents"'],
  ["no expectations", { expectedState: undefined }, "at least one expectation"],
  ["prose alone", { expectedState: { comment: "x" } }, "at least one expectation"],
  ["no action", { action: undefined }, 'needs either "action" or "actions"'],
  ["both action and actions", { actions: [] }, 'needs either "action" or "actions"'],
  ["a null action", { action: null }, "action: must be an action"],
  ["an unknown action", { action: { type: "pour", from: 0, to: 2 } }, "action.type"],
  [
    "a refusal part-way",
    { action: undefined, actions: [move(0, 1), move(0, 2)] },
    "actions[0] was refused (move.tube_full)",
  ],
  [
    "an overfull tube",
    { initialState: { tubes: [{ balls: ["a", "a", "a"] }], tubeCapacity: 2 } },
    "initialState.tubes[0]: holds 3",
  ],
])("a case with %s fails and says why", (_name, testCase, cause) => {
  expect(faultsOf({ action: move(0, 2), ...testCase })[0]).toContain(cause);
});

test("an action after the end of the game is refused", () => {
  const won = {
    tubes: [{ balls: ["red", "red"] }, { balls: [] }],
    tubeCapacity: 2,
    skipPureTubeToEmpty: false,
  };
  const expectedState = { refusal: "session.finished", moves: 0 };
  expect(faultsOf({ initialState: won, action: move(0, 1), expectedState })).toEqual([]);
});

test("a broken case is named by its place, and the others still run", () => {
  const good = { id: "good", initialState, action: move(0, 2), expectedState: { moves: 1 } };
  expect(run([null, good]).value).toEqual([
    { name: "testCases[0]", faults: [expect.stringContaining("expected object")] },
    { name: "good", faults: [] },
  ]);
});

test("a file with no cases, or of an unknown game, is an error", () => {
  expect(run([])).toEqual({ ok: false, message: "testCases: there are no test cases" });
  expect(runPgs({ gameplayType: "chess", testCases: [{}] }, [ballSort])).toEqual({
    ok: false,
    message: 'gameplayType: "chess" is not one of ball_sort',
  });
});
