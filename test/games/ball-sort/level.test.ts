import { expect, test } from "@jest/globals";
import { ballSort } from "../../../shared/games/ball-sort/game.ts";
import { parseLevel } from "../../../shared/levels/read-level.ts";

const level = {
  capacity: 2,
  tubes: [["red", "sky blue"], ["sky blue", "red"], []],
  skipPureTubeToEmpty: true,
};

test("letter case, spaces and unknown keys do not change a level, and it parses again to itself", () => {
  const typed = { id: 7, capacity: 2, tubes: [["Red ", "SKY  blue"], ["sky\u00a0blue", " ｒｅｄ"], []] };
  expect(parseLevel(ballSort, typed).level).toEqual(level);
  expect(parseLevel(ballSort, level).level).toEqual(level);
});

test("__proto__ and constructor are ordinary colours", () => {
  const tubes = [["__proto__", "constructor"], ["constructor", "__proto__"], []];
  expect(parseLevel(ballSort, { capacity: 2, tubes }).position.tubes).toEqual(tubes);
});

test.each([
  [{ tubes: [["a", "a", "b"], ["b"]] }, "tubes[0]: holds 3 balls, but the capacity is 2"],
  [
    { tubes: [["a", "b"], ["a"]] },
    'tubes[0][1]: the count of "b" balls is 1, which does not fill tubes of 2',
  ],
  [{ tubes: [["a", true], []] }, "tubes[0][1]: expected a colour's name or number"],
  [
    { tubes: [[" ", "a"], []] },
    'tubes[0][0]: "" means an empty place, but a ball lies on it; list a tube from the bottom up',
  ],
  [{ tubes: [[], []] }, "tubes: there are no balls"],
  [{ tubes: [["a", "a"], []] }, "the level is won before the first move"],
  [{ tubes: Array(100_000).fill(0) }, "tubes: Too big: expected array to have <=32 items"],
  [{ tubes: [Array(100_000).fill(0), []] }, "tubes[0]: Too big: expected array to have <=16 items"],
  [{ capacity: 17 }, "capacity: Too big: expected number to be <=16"],
])("a faulty level is refused by item and cause (%#)", (change, message) => {
  expect(parseLevel(ballSort, { ...level, ...change })).toEqual({
    ok: false,
    code: "level.invalid",
    message,
  });
});
