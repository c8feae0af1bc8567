import { expect, test } from "@jest/globals";
import { countedBudget } from "../../../shared/conformance/games.ts";
import { spider } from "../../../shared/games/spider/game.ts";
import { solver } from "../../../shared/games/spider/solver.ts";
import { parseLevel } from "../../../shared/levels/read-level.ts";
import { lineWins } from "../../../shared/session/line.ts";
import { certifyAs } from "../grading.ts";
import { randomFor } from "../klondike/positions.ts";
import { plainSearch } from "../plain-search.ts";

const dealOf = (preset, seed) => spider.deal(spider.presets[preset].config, randomFor(seed));
const keyOf = ({ tableau, stockCount }) => `${tableau.join("/")}|${stockCount}`;

/** One run's cards in three columns, with up to two rows to deal. */
function smallGame(random) {
  const deck = random.shuffled([..."A23456789TJQK"].map((rank) => `${rank}S`));
  const deals = Array.from({ length: random.int(3) }, () => deck.splice(0, 3));
  const columns = [[], [], []];
  for (const card of deck) columns[random.int(3)].push(card);
  const tableau = columns.map((cards) => ({ faceDown: cards.slice(1), faceUp: cards.slice(0, 1) }));
  return parseLevel(spider, { tableau, deals }).position;
}

test("small games agree with a search of every legal action", () => {
  const verdicts = { winnable: 0, unwinnable: 0, unknown: 0 };
  for (let seed = 0; seed < 500; seed++) {
    const position = smallGame(randomFor(seed));
    const verdict = plainSearch(spider, position, 3000, keyOf);
    verdicts[verdict]++;
    if (verdict === "unknown") continue;
    const solution = solver.solve(position, countedBudget(100));
    expect([seed, solution.verdict]).toEqual([seed, verdict]);
    if (verdict === "winnable") expect(lineWins(spider, position, solution.actions)).toBe(true);
  }
  expect(Math.min(verdicts.winnable, verdicts.unwinnable)).toBeGreaterThan(20);
});

test.each(["one-suit", "two-suits"])(
  "%s fills every band, and the solver wins each deal from the start and from midway",
  (preset) => {
    const bands = new Set();
    for (let seed = 0; seed < 16; seed++) {
      const deal = dealOf(preset, seed);
      const certificate = certifyAs(solver, deal, preset, randomFor(seed));
      if (certificate === null) continue;
      const { actions, difficulty, ranked } = certificate;
      bands.add(ranked ? "ranked" : difficulty).add(difficulty);
      const midway = actions
        .slice(0, 60)
        .reduce((before, action) => spider.reduce(before, action).position, deal);
      for (const position of [deal, midway]) {
        const solution = solver.solve(position, countedBudget(300));
        expect(lineWins(spider, position, solution.actions)).toBe(true);
        expect(solution.actions.length).toBeLessThan(250);
      }
    }
    expect(bands).toEqual(new Set(["easy", "medium", "hard", "ranked"]));
  },
);

test("a spent budget of time or memory is unknown", () => {
  for (const budget of [countedBudget(0), { expired: () => false, maxBytes: 1024 }]) {
    expect(solver.solve(dealOf("four-suits", 1), budget)).toEqual({ verdict: "unknown" });
  }
});
