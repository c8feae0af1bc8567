import { describe, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { seededRandom } from "../../../shared/contract/random.ts";
import { ballSort } from "../../../shared/games/ball-sort/game.ts";
import { positionOf } from "../../../shared/games/ball-sort/rules.ts";
import { solver } from "../../../shared/games/ball-sort/solver.ts";
import { search } from "../../../shared/games/ball-sort/solver/search.ts";
import { afterMove, isSorted, rackKey } from "../../../shared/games/ball-sort/tubes.ts";
import { lineWins } from "../../../shared/session/line.ts";
import { certifyAs } from "../grading.ts";
import { rack } from "./diagram.ts";

const AMPLE = { expired: () => false, maxBytes: 2 ** 28 };
const randomOf = (seed: number) => seededRandom(seed.toString(16).padStart(64, "0"));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The fewest moves that win, or null, by trying every legal move. */
function breadthFirst(start) {
  const seen = new Set([rackKey(start.tubes)]);
  for (let depth = 0, layer = [start]; layer.length > 0; depth++) {
    if (layer.some(isSorted)) return depth;
    layer = layer.flatMap((view) =>
      ballSort.legalActions(view).flatMap(({ from, to }) => {
        const tubes = afterMove(view.tubes, from, to);
        const before = seen.size;
        return seen.add(rackKey(tubes)).size > before ? [{ ...view, tubes }] : [];
      }),
    );
  }
  return null;
}

/** `filled` tubes' worth of balls. Fewer colours than that repeat; `scatter` spreads them as in mid-game. */
function generate({ capacity, filled, colors, spare, scatter, skip, seed }) {
  const random = randomOf(seed);
  const balls = Array.from({ length: filled * capacity }, (_, ball) => `c${(ball % filled) % colors}`);
  const tubes = Array.from({ length: filled + spare }, () => []);
  for (const ball of random.shuffled(balls)) {
    const open = tubes.filter((tube) => tube.length < capacity);
    open[scatter ? random.int(open.length) : 0].push(ball);
  }
  return positionOf({ tubes, capacity, skipPureTubeToEmpty: skip });
}

describe("on small generated games", () => {
  test.each([
    [2, 6],
    [3, 5],
    [4, 4],
    [5, 3],
    [6, 3],
  ])("of capacity %i, the solver agrees with breadth-first search", async (capacity, most) => {
    const verdicts = new Set();
    const games = fc.record({
      capacity: fc.constant(capacity),
      filled: fc.constantFrom(most - 1, most),
      colors: fc.constantFrom(2, most - 1, most, most),
      spare: fc.constantFrom(0, 1, 1, 1, 2, 2),
      scatter: fc.boolean(),
      skip: fc.boolean(),
      seed: fc.nat(),
    });
    await fc.assert(
      fc.property(games, (game) => {
        const position = generate(game);
        const fewest = breadthFirst(position);
        const exact = solver.solve(position, AMPLE);
        const hasty = search(position, 4, { ...AMPLE, maxPositions: Infinity });
        verdicts.add(exact.verdict);
        expect(exact.actions?.length ?? null).toBe(fewest);
        for (const { verdict, actions } of [exact, hasty]) {
          expect(verdict).toBe(fewest === null ? "unwinnable" : "winnable");
          if (actions) expect(lineWins(ballSort, position, actions)).toBe(true);
        }
        if (position.stuck) expect(fewest).toBeNull();
      }),
      { seed: capacity, numRuns: 60 },
    );
    expect(verdicts.size).toBe(2);
  });
});

test("a won position needs no moves, and one with a ball missing cannot be won", () => {
  expect(solver.solve(rack("RR BB -", 2), AMPLE)).toEqual({
    verdict: "winnable",
    actions: [],
    shortest: true,
  });
  expect(solver.solve(rack("RB B -", 2), AMPLE)).toEqual({ verdict: "unwinnable" });
});

test("all 32 tubes of the largest level are used", () => {
  const position = generate({
    capacity: 2,
    filled: 30,
    colors: 30,
    spare: 2,
    scatter: false,
    skip: true,
    seed: 1,
  });
  expect(lineWins(ballSort, position, solver.solve(position, AMPLE).actions)).toBe(true);
});

describe("a budget", () => {
  test("that is spent, of time or of memory, gives unknown and never unwinnable", () => {
    const lost = rack("BRR GR GBG B", 3);
    expect(solver.solve(lost, AMPLE).verdict).toBe("unwinnable");
    expect(solver.solve(lost, { ...AMPLE, expired: () => true }).verdict).toBe("unknown");
    expect(solver.solve(lost, { ...AMPLE, maxBytes: 100 }).verdict).toBe("unknown");
  });

  test("that is too small for the shortest line still gives a line, and says so", () => {
    const position = generate({
      capacity: 4,
      filled: 24,
      colors: 24,
      spare: 4,
      scatter: false,
      skip: true,
      seed: 1,
    });
    const solution = solver.solve(position, { ...AMPLE, maxBytes: 2 ** 23 });
    expect(solution).toMatchObject({ verdict: "winnable", shortest: false });
    expect(lineWins(ballSort, position, solution.actions)).toBe(true);
  });
});

describe("certified deals", () => {
  function certified(preset: string, count: number) {
    const random = randomOf(1);
    return Array.from({ length: count }, () => {
      const position = ballSort.deal(ballSort.presets[preset].config, random);
      return { position, ...certifyAs(solver, position, preset, random) };
    });
  }

  test.each(["classic", "large", "giant"])(
    "of %s fall into three bands by par, with ranked ones in the middle",
    (preset) => {
      const deals = certified(preset, 60);
      const pars = (keep) => deals.filter(keep).map(({ par }) => par);
      const [easy, medium, hard] = ["easy", "medium", "hard"].map((band) =>
        pars((deal) => deal.difficulty === band),
      );
      const ranked = pars((deal) => deal.ranked);
      for (const band of [easy, medium, hard, ranked]) expect(band).not.toHaveLength(0);
      expect(Math.max(...easy)).toBeLessThan(Math.min(...medium));
      expect(Math.max(...medium)).toBeLessThan(Math.min(...hard));
      expect(Math.max(...ranked) - Math.min(...ranked)).toBeLessThanOrEqual(1);
      for (const { position, actions, par } of deals.filter((deal) => deal.actions)) {
        expect(actions).toHaveLength(par);
        expect(lineWins(ballSort, position, actions)).toBe(true);
      }
    },
  );

  test("are ranked only where the simulated player wins, so it wins those more often", () => {
    const random = randomOf(2);
    const ofRankedPar = certified("large", 200).filter(({ par }) => par === 34);
    const winRate = (ranked: boolean) =>
      mean(
        ofRankedPar
          .filter((deal) => deal.ranked === ranked)
          .map(({ position }) => Number(lineWins(ballSort, position, solver.simulate(position, random)))),
      );
    expect(winRate(true)).toBeGreaterThan(winRate(false) + 0.25);
  });

  test("never include one that cannot be won", () => {
    expect(certifyAs(solver, rack("BRR GR GBG B", 3), "classic", randomOf(1))).toBeNull();
  });
});

test("the ladder's par grows from each five levels to the next", () => {
  const random = randomOf(3);
  const pars = ballSort.ladder.map(
    (config) => solver.solve(ballSort.deal(config, random), AMPLE).actions.length,
  );
  const stages = Array.from({ length: pars.length / 5 }, (_, stage) =>
    mean(pars.slice(stage * 5, stage * 5 + 5)),
  );
  expect(stages).toHaveLength(6);
  expect(stages).toEqual(stages.toSorted((a, b) => a - b));
});
