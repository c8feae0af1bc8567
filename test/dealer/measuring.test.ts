import { describe, expect, test } from "@jest/globals";
import { fingerprint } from "../../scripts/survey-fingerprint.ts";
import { BUILT_IN_MODULES, loadSolver } from "../../server/play/catalogue/catalogue.ts";
import { MEASURED_PRESETS } from "../../server/play/dealer/measured-presets.ts";
import { builtInMeasurement } from "../../server/play/dealer/measuring.ts";
import { solver as ballSort } from "../../shared/games/ball-sort/solver.ts";
import { solver as klondike } from "../../shared/games/klondike/solver.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { configKey, continueSurvey, measure } from "../../shared/grading/measure.ts";

/** The bands that were chosen by hand for the first release: the ends of the medium band, then of the ranked one. */
const RELEASED = [
  ["ball-sort", "classic", [21, 22, 21, 21]],
  ["ball-sort", "large", [33, 35, 34, 34]],
  ["ball-sort", "giant", [46, 49, 47, 48]],
  ["pick-and-match", "small", [35, 69, 45, 60]],
  ["pick-and-match", "classic", [35, 69, 45, 60]],
  ["pick-and-match", "large", [35, 69, 45, 60]],
  ["klondike", "draw-1", [35, 84, 50, 70]],
  ["klondike", "draw-3", [10, 39, 25, 40]],
  ["freecell", null, [25, 69, 35, 60]],
  ["spider", "one-suit", [55, 89, 60, 90]],
  ["spider", "two-suits", [20, 59, 25, 55]],
];

test.each(RELEASED)("measuring %s %s finds the bands that were chosen by hand", (name, preset, released) => {
  const game = BUILT_IN_GAMES.find((each) => each.name === name);
  const { by, medium, ranked } = builtInMeasurement(
    game,
    game.presets[preset ?? game.defaultPreset].config,
  ).bands;
  const gaps = [medium.from, medium.to, ranked.from, ranked.to].map((end, at) =>
    Math.abs(end - released[at]),
  );
  expect(Math.max(...gaps.slice(0, 2))).toBeLessThanOrEqual(by === "par" ? 1 : 12);
  expect(Math.max(...gaps.slice(2))).toBeLessThanOrEqual(by === "par" ? 0 : 5);
});

test("the stored measurements are those of today's presets and solvers, or else `npm run measure` is due", async () => {
  const solvers = await Promise.all(BUILT_IN_MODULES.map(loadSolver));
  const today = solvers.flatMap((solver) =>
    Object.values(solver.game.presets)
      .filter(({ rankedSeconds }) => rankedSeconds !== null)
      .map(({ config }) => [configKey(solver.game, config), fingerprint(solver, config)]),
  );
  expect(Object.entries(MEASURED_PRESETS).map(([key, stored]) => [key, stored.fingerprint])).toEqual(today);
});

test("a measurement in slices, stored as JSON between them, is the one that was made in one go", () => {
  const { config } = klondike.game.presets["draw-1"];
  let step = { survey: undefined };
  const progress = [];
  for (let deals = 0; !step.measurement; progress.push(step.progress ?? 1)) {
    const slice = { expired: () => ++deals % 97 === 0 };
    step = JSON.parse(JSON.stringify(continueSurvey(klondike, config, step.survey, slice)));
  }
  expect(step.measurement).toEqual(builtInMeasurement(klondike.game, config));
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
});

describe("a config is refused for ranked play, with the reason", () => {
  test("if its deals take no thought", () => {
    const { bands, unrankable } = measure(ballSort, { colorCount: 2, capacity: 2 });
    expect(unrankable.reason).toBe("trivial");
    expect(bands).not.toBeNull();
  });

  test("if the simulated player never wins", () => {
    const hopeless = { ...klondike, seat: () => ({ wins: () => false, prove: () => null }) };
    const slow = { ...hopeless, costs: () => ({ deal: 50_000, game: 1, search: 1 }) };
    expect(measure(slow, {})).toMatchObject({ bands: null, unrankable: { reason: "never_won" } });
  });

  test("if its deals cannot be certified fast enough", () => {
    const slow = { ...klondike, costs: () => ({ deal: 200_000, game: 1, search: 1 }) };
    expect(measure(slow, {}).unrankable).toEqual({
      reason: "too_slow",
      message: expect.stringContaining("cannot be certified fast enough"),
    });
  });
});
