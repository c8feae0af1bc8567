import { expect, test } from "@jest/globals";
import { BUILT_IN_MODULES, loadSolver } from "../../server/play/catalogue/catalogue.ts";
import { seededRandom } from "../../shared/contract/random.ts";
import { solver as ballSort } from "../../shared/games/ball-sort/solver.ts";
import { rateLevel } from "../../shared/grading/rate-level.ts";
import { lineWins } from "../../shared/session/line.ts";

const NO_MORE = { expired: () => true, maxBytes: 2 ** 26 };

function rateTubes(capacity, ...tubes) {
  const { schema, toPosition } = ballSort.game.level;
  return rateLevel(
    ballSort,
    toPosition(schema.parse({ capacity, tubes: tubes.map((tube) => [...tube]) })),
    NO_MORE,
  );
}

test("a level in full view gets its par, and stars that allow a little more", () => {
  expect(rateTubes(3, "rgb", "gbr", "brg", "", "")).toMatchObject({
    par: 8,
    trivial: false,
    stars: { three: 10, two: 13 },
  });
});

test("a level is called unwinnable or trivial where it is", () => {
  expect(rateTubes(2, "rb", "br")).toEqual({ verdict: "unwinnable" });
  expect(rateTubes(2, "rb", "br", "")).toMatchObject({ par: 3, trivial: true });
});

test.each(BUILT_IN_MODULES.map((module) => [module.game.name, module]))(
  "a level of %s gets the same rating each time, with a line that wins three stars",
  async (_name, module) => {
    const solver = await loadSolver(module);
    const { game } = solver;
    const position = game.deal(game.presets[game.defaultPreset].config, seededRandom("11".repeat(32)));
    const rating = rateLevel(solver, position, NO_MORE);
    expect(rateLevel(solver, position, NO_MORE)).toEqual(rating);
    expect(lineWins(game, position, rating.line)).toBe(true);
    expect(rating.line.length).toBeLessThanOrEqual(rating.stars.three);
    expect(rating.stars.two).toBeGreaterThan(rating.stars.three);
  },
);
