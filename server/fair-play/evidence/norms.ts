import { clamp, quantile, sum } from "./statistics.ts";

/** What one trusted player adds to the picture of a preset's people, however much they play. */
export interface Vote {
  /** Their usual time for a decision, in a win. */
  readonly paceMs: number;
  /** Whether their client usually sends actions in batches. */
  readonly batches: boolean;
  /** How long their lines run on average, by `lengthOf`, and how much that varies from win to win. */
  readonly length: number;
  readonly lengthSpread: number;
  /** The score that one in four of their wins reaches. */
  readonly good: number;
  readonly best: number;
  /** How many wins that is the best of. */
  readonly wins: number;
}

/** What people do in one preset. */
export interface Norms {
  /** The expert's usual time for a decision. */
  readonly decisionMs: number;
  /** The expert's `lengthOf` a win, and how it varies between experts and between wins. Null until it is learnt. */
  readonly length: { readonly usual: number; readonly byPlayer: number; readonly byWin: number } | null;
  /** The share of players whose clients may send batches. */
  readonly batching: number;
  /** The trusted players' best scores, highest first. Empty while they are too few to go by. */
  readonly bests: readonly number[];
  /** The same of the scores that one in four of their wins reach. */
  readonly goods: readonly number[];
  /** How many wins those are the best of. */
  readonly wins: number;
}

export const BUILT_IN_NORMS: Norms = {
  // Thought included.
  decisionMs: 520,
  length: null,
  batching: 1,
  bests: [],
  goods: [],
  wins: 0,
};

/** A few players show how long a usual line is. It takes more to show the extremes. */
const FEWEST_VOTES = { forHabits: 25, forAll: 100 };
/**
 * The expert is quicker than the quickest in ten, by the gap that there is to the quickest in thousands.
 * A smaller share would be set by the few scripts that pass for people.
 */
const EXPERT = { quickestShare: 0.1, margin: 0.61 };
/** The more that a server's players differ in the length of their lines, the more its experts may. */
const LENGTH = { expertShare: 0.05, gapShare: 1 / 3, leastSpread: 0.015 };
/** However many vote, and for what, the expert stays this near to the built-in one. */
const MOST_DRIFT = 0.15;
/** A score leads if it beats all but this share of players' bests. */
const LEADING_SHARE = 0.1;

export function learn(votes: readonly Vote[]): Norms {
  if (votes.length < FEWEST_VOTES.forHabits) return BUILT_IN_NORMS;
  const all = (figure: keyof Vote): number[] => votes.map((vote) => Number(vote[figure]));
  const [short, middling] = [quantile(all("length"), LENGTH.expertShare), quantile(all("length"), 0.5)];
  const early: Norms = {
    ...BUILT_IN_NORMS,
    length: {
      usual: short,
      byPlayer: Math.max(LENGTH.leastSpread, LENGTH.gapShare * (middling - short)),
      byWin: quantile(all("lengthSpread"), 0.5),
    },
    batching: (sum(all("batches")) + 1) / votes.length,
    goods: all("good").sort((a, b) => b - a),
  };
  if (votes.length < FEWEST_VOTES.forAll) return early;
  const drift = (EXPERT.margin * quantile(all("paceMs"), EXPERT.quickestShare)) / early.decisionMs;
  return {
    ...early,
    decisionMs: Math.round(early.decisionMs * clamp(drift, 1 - MOST_DRIFT, 1 + MOST_DRIFT)),
    bests: all("best").sort((a, b) => b - a),
    wins: sum(all("wins")),
  };
}

/** The share of trusted players who have never done better than a score. Null while there are too few. */
export function shareBeatenBy(score: number, { bests }: Norms): number | null {
  if (bests.length === 0) return null;
  const above = bests.findIndex((best) => best <= score);
  return above < 0 ? 0 : 1 - above / bests.length;
}

/** Of a leading score, in digits: 3 for one that about one win in 1,000 reaches. */
export function rarityOf(score: number, norms: Norms): number {
  return Math.log10(norms.wins / (1 + norms.bests.findIndex((best) => best <= score)));
}

export function leadingFrom({ bests }: Norms): number {
  return leastLeadingOf(bests);
}

/** What the server has learnt changes nothing for a player whose best is lower. Infinity before it has learnt. */
export function worthJudgingFrom({ goods }: Norms): number {
  return leastLeadingOf(goods);
}

function leastLeadingOf(highestFirst: readonly number[]): number {
  return highestFirst[Math.floor(LEADING_SHARE * highestFirst.length)] ?? Infinity;
}
