import type { Random } from "../../../contract/random.ts";
import type { Position } from "../../../contract/rules.ts";
import type { Certificate } from "../../../contract/solver.ts";
import { diceFrom } from "../../../search/dice.ts";
import { gradeByPlay } from "../../../search/grading.ts";
import type { Bands, Trial } from "../../../search/grading.ts";
import type { FreeCell, FreeCellAction } from "../types.ts";
import { Search } from "./search.ts";

/** Nothing is hidden, so the simulated player is a search with little patience and rough judgement. */
const PATIENCE_BOARDS = 70;
const NOISE = 16;
/** Each difficulty gets a fifth or more of the deals that are kept, and ranked deals are all medium. */
const BANDS: Bands = { easyFrom: 0.7, mediumFrom: 0.25, rankedFrom: 0.35, rankedTo: 0.6 };
/** A grade's standard error is 10 points or less, and 6 near the ranked band. */
const TRIAL: Trial = { screeningGames: 16, gradingGames: 24, rankedMargin: 0.08, rankedGames: 64 };

function wins(search: Search): boolean {
  search.restart(NOISE);
  return search.run(PATIENCE_BOARDS) === "won";
}

export function simulate(position: Position<FreeCell>, random: Random): FreeCellAction[] {
  const search = new Search(position, diceFrom(random));
  wins(search);
  return search.line();
}

export function certify(
  position: Position<FreeCell>,
  _preset: string,
  random: Random,
  rankedOnly?: boolean,
): Certificate<FreeCellAction> | null {
  const search = new Search(position, diceFrom(random));
  return gradeByPlay(
    { prove: () => (wins(search) ? search.line() : null), wins: () => wins(search) },
    BANDS,
    TRIAL,
    rankedOnly,
  );
}
