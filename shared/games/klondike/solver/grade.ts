import type { Random } from "../../../random.ts";
import type { Position } from "../../../rules.ts";
import type { Certificate } from "../../../solver.ts";
import type { Klondike, KlondikeAction } from "../types.ts";
import { toActions } from "./actions.ts";
import { toBoard } from "./board.ts";
import { Dice } from "./dice.ts";
import { Player } from "./player.ts";

/** Win rates of the simulated player. */
interface Bands {
  readonly easyFrom: number;
  readonly mediumFrom: number;
  readonly rankedFrom: number;
  readonly rankedTo: number;
}

/** Each difficulty gets a fifth or more of the deals that are kept, and ranked deals are all medium. */
const BANDS: ReadonlyMap<string, Bands> = new Map([
  ["draw-1", { easyFrom: 0.85, mediumFrom: 0.35, rankedFrom: 0.5, rankedTo: 0.7 }],
  ["draw-3", { easyFrom: 0.4, mediumFrom: 0.1, rankedFrom: 0.25, rankedTo: 0.4 }],
]);

/** Puts a grade's standard error at 6 points or less, which tells the difficulties apart. */
const GRADING_GAMES = 64;
/** A deal that close to the ranked band plays on, until the error is 3 points or less. */
const RANKED_MARGIN = 0.08;
const RANKED_GRADING_GAMES = 256;
/** A deal that none of this many games wins is thrown away, as too unlikely to be won without peeking. */
const SCREENING_GAMES = 32;
const SEEDS = 2 ** 32;

function seat(position: Position<Klondike>, random: Random): Player {
  return new Player(toBoard(position), position, new Dice(random.int(SEEDS)));
}

function winRate(player: Player, { rankedFrom, rankedTo }: Bands): number {
  let wins = 0;
  for (let games = 1; games <= RANKED_GRADING_GAMES; games++) {
    if (player.play(null)) wins++;
    const rate = wins / games;
    const mayBeRanked = rate > rankedFrom - RANKED_MARGIN && rate < rankedTo + RANKED_MARGIN;
    if (games === GRADING_GAMES && !mayBeRanked) return rate;
  }
  return wins / RANKED_GRADING_GAMES;
}

export function simulate(position: Position<Klondike>, random: Random): KlondikeAction[] {
  const moves: number[] = [];
  seat(position, random).play(moves);
  return toActions(position, moves);
}

/** The proof is the first game that the simulated player wins. */
export function certify(
  position: Position<Klondike>,
  preset: string,
  random: Random,
): Certificate<KlondikeAction> | null {
  const bands = BANDS.get(preset);
  if (!bands) throw new RangeError(`Klondike has no preset ${preset}`);
  const player = seat(position, random);
  let moves: number[] = [];
  for (let lost = 1; !player.play(moves); lost++) {
    if (lost === SCREENING_GAMES) return null;
    moves = [];
  }
  const grade = winRate(player, bands);
  return {
    actions: toActions(position, moves),
    par: null,
    grade,
    difficulty: grade >= bands.easyFrom ? "easy" : grade >= bands.mediumFrom ? "medium" : "hard",
    ranked: grade >= bands.rankedFrom && grade < bands.rankedTo,
  };
}
