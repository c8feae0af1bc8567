import type { Random } from "../../../contract/random.ts";
import type { Certificate } from "../../../contract/solver.ts";
import { diceFrom } from "../../../search/dice.ts";
import { gradeByPlay } from "../../../search/grading.ts";
import type { Bands, Trial } from "../../../search/grading.ts";
import type { PickAndMatchAction } from "../rules.ts";
import { toActions } from "./packed.ts";
import type { Packed } from "./packed.ts";
import { Player } from "./player.ts";

/** The presets are tuned to these, so a band means the same on every size of board. */
const BANDS: Bands = { easyFrom: 0.7, mediumFrom: 0.35, rankedFrom: 0.45, rankedTo: 0.6 };
/** A grade's standard error is 7 points or less, and down to half that near the ranked band. */
const TRIAL: Trial = { screeningGames: 48, gradingGames: 48, rankedMargin: 0.1, rankedGames: 192 };

export function simulate(packed: Packed, random: Random): PickAndMatchAction[] {
  const player = new Player(packed, diceFrom(random));
  player.play();
  return toActions(packed, player.line());
}

export function grade(
  packed: Packed,
  random: Random,
  rankedOnly?: boolean,
): Certificate<PickAndMatchAction> | null {
  const player = new Player(packed, diceFrom(random));
  const wins = (): boolean => player.play();
  const graded = gradeByPlay(
    { prove: () => (wins() ? player.line() : null), wins },
    BANDS,
    TRIAL,
    rankedOnly,
  );
  return graded && { ...graded, actions: toActions(packed, graded.actions) };
}
