import type { Random } from "../../../contract/random.ts";
import type { Position } from "../../../contract/rules.ts";
import type { Certificate } from "../../../contract/solver.ts";
import { diceFrom } from "../../../search/dice.ts";
import { gradeByPlay } from "../../../search/grading.ts";
import type { Bands, Trial } from "../../../search/grading.ts";
import type { Spider, SpiderAction } from "../types.ts";
import { playOut } from "./player.ts";
import type { Style } from "./player.ts";
import { Search } from "./search.ts";

/** A few moves deep. It wins three games in four with one suit, and one in three with two. */
const STYLE: Style = { lookahead: 24, peeks: false };

/** Each difficulty gets about a fifth or more of the deals that are kept, and ranked deals are all medium. */
const BANDS: ReadonlyMap<string, Bands> = new Map([
  ["one-suit", { easyFrom: 0.9, mediumFrom: 0.55, rankedFrom: 0.6, rankedTo: 0.9 }],
  ["two-suits", { easyFrom: 0.6, mediumFrom: 0.2, rankedFrom: 0.25, rankedTo: 0.55 }],
]);

/** Games are long, so they are few: a grade's standard error is up to 14 points, and 10 near the ranked band. */
const TRIAL: Trial = { screeningGames: 6, gradingGames: 12, rankedMargin: 0.05, rankedGames: 24 };

export function simulate(position: Position<Spider>, random: Random): readonly SpiderAction[] {
  const search = new Search(position.tableau.length, diceFrom(random));
  return playOut(position, search, STYLE).actions;
}

export function certify(
  position: Position<Spider>,
  preset: string,
  random: Random,
  rankedOnly?: boolean,
): Certificate<SpiderAction> | null {
  const bands = BANDS.get(preset);
  if (!bands) throw new RangeError(`Spider certifies no preset ${preset}`);
  const search = new Search(position.tableau.length, diceFrom(random));
  function prove(): readonly SpiderAction[] | null {
    const { verdict, actions } = playOut(position, search, STYLE);
    return verdict === "winnable" ? actions : null;
  }
  return gradeByPlay({ prove, wins: () => prove() !== null }, bands, TRIAL, rankedOnly);
}
