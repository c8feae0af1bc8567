import type { Random } from "../../../contract/random.ts";
import type { Position } from "../../../contract/rules.ts";
import type { Certificate } from "../../../contract/solver.ts";
import { diceFrom } from "../../../search/dice.ts";
import { gradeByPlay } from "../../../search/grading.ts";
import type { Bands, Trial } from "../../../search/grading.ts";
import type { Klondike, KlondikeAction } from "../types.ts";
import { toActions } from "./actions.ts";
import { toBoard } from "./board.ts";
import { Player } from "./player.ts";

/** Each difficulty gets a fifth or more of the deals that are kept, and ranked deals are all medium. */
const BANDS: ReadonlyMap<string, Bands> = new Map([
  ["draw-1", { easyFrom: 0.85, mediumFrom: 0.35, rankedFrom: 0.5, rankedTo: 0.7 }],
  ["draw-3", { easyFrom: 0.4, mediumFrom: 0.1, rankedFrom: 0.25, rankedTo: 0.4 }],
]);

/** A grade's standard error is 6 points or less, which tells the difficulties apart, and 3 near the ranked band. */
const TRIAL: Trial = { screeningGames: 32, gradingGames: 64, rankedMargin: 0.08, rankedGames: 256 };

function seat(position: Position<Klondike>, random: Random): Player {
  return new Player(toBoard(position), position, diceFrom(random));
}

export function simulate(position: Position<Klondike>, random: Random): KlondikeAction[] {
  const moves: number[] = [];
  seat(position, random).play(moves);
  return toActions(position, moves);
}

export function certify(
  position: Position<Klondike>,
  preset: string,
  random: Random,
  rankedOnly?: boolean,
): Certificate<KlondikeAction> | null {
  const bands = BANDS.get(preset);
  if (!bands) throw new RangeError(`Klondike has no preset ${preset}`);
  const player = seat(position, random);
  function prove(): number[] | null {
    const moves: number[] = [];
    return player.play(moves) ? moves : null;
  }
  const graded = gradeByPlay({ prove, wins: () => player.play(null) }, bands, TRIAL, rankedOnly);
  return graded && { ...graded, actions: toActions(position, graded.actions) };
}
