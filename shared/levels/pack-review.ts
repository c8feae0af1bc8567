import type { Game } from "../contract/game.ts";
import type { GameTypes } from "../contract/rules.ts";
import type { LevelRating } from "../grading/rate-level.ts";

/** What a level's difficulty is told by: the length of its shortest win, or how often a simulated player wins it. */
export type Measure = "par" | "winRate";

type Won = Pick<
  Extract<LevelRating, { verdict: "winnable" }>,
  "verdict" | "par" | "winRate" | "games" | "trivial"
>;

export interface RatedLevel {
  /** How other levels' findings refer to it. */
  readonly name: string;
  readonly identity: string;
  readonly hasHiddenPieces: boolean;
  readonly rating: Won | Exclude<LevelRating, { verdict: "winnable" }>;
}

export interface PackFinding {
  /** The level's place in the list, from 0. */
  readonly index: number;
  readonly kind: "trivial" | "duplicate" | "out of order";
  readonly cause: string;
}

/** Smaller steps back are the ordinary roughness of a curve, or the simulated player's luck. */
const CLEAR_STEP = { moves: 3, ofPar: 0.2, points: 15, standardErrors: 3 };

/** The same for levels that differ only in what changes no play, such as their titles or the names of their colours. */
export function levelIdentity<T extends GameTypes>({ level: format }: Game<T>, level: T["level"]): string {
  return format.identity?.(level) ?? JSON.stringify(format.toPosition(level));
}

/** A par tells little where pieces are hidden, since no player can plan the shortest line. */
export function measureOf(levels: readonly Pick<RatedLevel, "hasHiddenPieces" | "rating">[]): Measure {
  const won = levels.filter(({ rating }) => rating.verdict === "winnable");
  const withPar = won.filter(
    ({ hasHiddenPieces, rating }) => !hasHiddenPieces && (rating as Won).par !== null,
  );
  return 2 * withPar.length > won.length ? "par" : "winRate";
}

function hardness(measure: Measure, { par, winRate }: Won): number {
  return measure === "par" ? par! : -winRate;
}

function isClearlyHarder(measure: Measure, harder: Won, easier: Won): boolean {
  const step = hardness(measure, harder) - hardness(measure, easier);
  if (measure === "par") return step >= Math.max(CLEAR_STEP.moves, CLEAR_STEP.ofPar * harder.par!);
  const variance = ({ winRate, games }: Won): number => (winRate * (100 - winRate)) / games;
  return (
    step >=
    Math.max(CLEAR_STEP.points, CLEAR_STEP.standardErrors * Math.sqrt(variance(harder) + variance(easier)))
  );
}

/** The places of the most values that never fall. The others are the fewest that would have to move. */
function longestRise(values: readonly number[]): number[] {
  const ends: number[] = [];
  const before = values.map((value, at) => {
    // From the top, where a level of a pack that is in order belongs.
    const length = ends.findLastIndex((end) => values[end]! <= value) + 1;
    ends[length] = at;
    return ends[length - 1];
  });
  const rise: number[] = [];
  for (let at = ends.at(-1); at !== undefined; at = before[at]) rise.push(at);
  return rise.reverse();
}

function outOfOrder(levels: readonly RatedLevel[], measure: Measure): PackFinding[] {
  const measured = levels.flatMap(({ name, rating }, index) =>
    rating.verdict === "winnable" && rating[measure] !== null ? [{ name, rating, index }] : [],
  );
  const rise = longestRise(measured.map(({ rating }) => hardness(measure, rating)));
  const figure = ({ par, winRate }: Won): string => (measure === "par" ? `par ${par}` : `won ${winRate}%`);
  let passed = 0;
  return measured.flatMap(({ rating, index }, at): PackFinding[] => {
    if (rise[passed] === at) return (passed++, []);
    const [earlier, later] = [rise[passed - 1], rise[passed]].map((place) => measured[place ?? -1]);
    const isEasier = earlier !== undefined && isClearlyHarder(measure, earlier.rating, rating);
    if (!isEasier && !(later !== undefined && isClearlyHarder(measure, rating, later.rating))) return [];
    const [other, than, where] = isEasier ? [earlier, "easier", "before"] : [later!, "harder", "after"];
    const cause = `is out of order: it is ${than} (${figure(rating)}) than ${other.name} ${where} it (${figure(other.rating)})`;
    return [{ index, kind: "out of order", cause }];
  });
}

/** What a designer would want to know of one game's levels, which are given in the order of play. */
export function reviewPack(levels: readonly RatedLevel[]): PackFinding[] {
  const findings: PackFinding[] = [];
  const firstOf = new Map<string, string>();
  for (const [index, { name, identity, rating }] of levels.entries()) {
    const first = firstOf.get(identity);
    if (first === undefined) firstOf.set(identity, name);
    else
      findings.push({
        index,
        kind: "duplicate",
        cause: `is a duplicate of ${first}, apart from names and order`,
      });
    if (rating.verdict === "winnable" && rating.trivial) {
      findings.push({
        index,
        kind: "trivial",
        cause: "is trivial: it takes very few moves, or random moves win it",
      });
    }
  }
  return [...findings, ...outOfOrder(levels, measureOf(levels))];
}
