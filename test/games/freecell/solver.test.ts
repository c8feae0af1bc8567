import { expect, test } from "@jest/globals";
import { DECK, SUITS, rankOf, suitOf } from "../../../shared/cards/card.ts";
import { countedBudget } from "../../../shared/conformance/games.ts";
import { freeCell } from "../../../shared/games/freecell/game.ts";
import { solver } from "../../../shared/games/freecell/solver.ts";
import { parseLevel } from "../../../shared/levels/read-level.ts";
import { lineWins } from "../../../shared/session/line.ts";
import { certifyAs } from "../grading.ts";
import { randomFor } from "../klondike/positions.ts";
import { plainSearch } from "../plain-search.ts";

const numbered = (freecellDeal) => parseLevel(freeCell, { freecellDeal }).position;
const keyOf = ({ tableau, cells }) => `${tableau.map(String).sort().join("/")}|${cells.flat().sort()}`;

/** The cards above uneven foundations, in so few columns and cells that many such games are lost. */
function smallGame(random) {
  const heights = SUITS.map(() => 7 + random.int(5));
  const tableau = Array.from({ length: 3 + random.int(2) }, () => []);
  for (const card of random.shuffled(DECK)) {
    if (rankOf(card) > heights[suitOf(card)]) tableau[random.int(tableau.length)].push(card);
  }
  const foundations = Object.fromEntries(SUITS.map((suit, index) => [suit, heights[index]]));
  return freeCell.pgs.initialState.parse({ tableau, cells: Array(random.int(3)).fill(null), foundations });
}

test("Microsoft's deals 1 to 500 are all won, in lines that a person could play", () => {
  for (let number = 1; number <= 500; number++) {
    const { actions } = solver.solve(numbered(number), countedBudget());
    expect(lineWins(freeCell, numbered(number), actions)).toBe(true);
    expect(actions.length).toBeLessThan(120);
  }
});

test("deal 11982 is proven unwinnable, and is unknown if time or memory runs out first", () => {
  const verdictWith = (budget) => solver.solve(numbered(11982), budget).verdict;
  expect(verdictWith(countedBudget(3))).toBe("unknown");
  expect(verdictWith({ expired: () => false, maxBytes: 2 ** 20 })).toBe("unknown");
  expect(verdictWith({ expired: () => false, maxBytes: 2 ** 28 })).toBe("unwinnable");
});

test("pruning changes no verdict: small games agree with a search of every legal action", () => {
  const verdicts = { winnable: 0, unwinnable: 0, unknown: 0 };
  for (let seed = 0; seed < 400; seed++) {
    const position = smallGame(randomFor(seed));
    const verdict = plainSearch(freeCell, position, 3000, keyOf);
    verdicts[verdict]++;
    if (verdict === "unknown") continue;
    const solution = solver.solve(position, countedBudget());
    expect([seed, solution.verdict]).toEqual([seed, verdict]);
    if (verdict === "winnable") expect(lineWins(freeCell, position, solution.actions)).toBe(true);
  }
  expect(Math.min(verdicts.winnable, verdicts.unwinnable)).toBeGreaterThan(80);
});

test("every band gets deals, and ranked ones are medium", () => {
  const certificates = Array.from({ length: 60 }, (_, seed) =>
    certifyAs(solver, numbered(seed + 1), "classic", randomFor(seed)),
  ).filter(Boolean);
  const bands = certificates.map(({ difficulty, ranked }) => (ranked ? `ranked ${difficulty}` : difficulty));
  expect(new Set(bands)).toEqual(new Set(["easy", "medium", "hard", "ranked medium"]));
});
