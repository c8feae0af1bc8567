import { clamp, quantile, sum } from "./statistics.ts";

/** What one trusted player adds to the picture of a preset's people, however much they play. */
export interface Vote {
  /** Their usual time for a decision, in a win. */
  readonly paceMs: number;
  /** The usual length of their wins. */
  readonly decisions: number;
  /** Whether their client usually sends actions in batches. */
  readonly batches: boolean;
  readonly best: number;
  /** How many wins that is the best of. */
  readonly wins: number;
}

/** What people do in one preset. */
export interface Norms {
  /** The expert's usual time for a decision. */
  readonly decisionMs: number;
  /** The usual length of the expert's wins. Null until it is learnt. */
  readonly decisions: number | null;
  /** Whether the studio's client may be one that sends batches. */
  readonly batches: boolean;
  /** The trusted players' best scores, highest first. Empty while they are too few to go by. */
  readonly bests: readonly number[];
  /** How many wins those are the best of. */
  readonly wins: number;
}

export const BUILT_IN_NORMS: Norms = {
  // Thought included.
  decisionMs: 520,
  decisions: null,
  batches: true,
  bests: [],
  wins: 0,
};

const FEWEST_VOTES = 100;
/** The expert is quicker than the quickest in a hundred, by the gap that there is to the quickest in thousands. */
const EXPERT = { quickestShare: 0.01, margin: 0.85, shortestShare: 0.1 };
/** However many vote, and for what, the expert stays this near to the built-in one. */
const MOST_DRIFT = 0.15;
/** Batches are taken for a client's habit if this share of players send them. */
const BATCHING_SHARE = 0.05;
/** A score leads if it beats all but this share of players' bests. */
const LEADING_SHARE = 0.1;

export function learn(votes: readonly Vote[]): Norms {
  if (votes.length < FEWEST_VOTES) return BUILT_IN_NORMS;
  const all = (figure: keyof Vote): number[] => votes.map((vote) => Number(vote[figure]));
  const { decisionMs } = BUILT_IN_NORMS;
  const drift = (EXPERT.margin * quantile(all("paceMs"), EXPERT.quickestShare)) / decisionMs;
  return {
    decisionMs: Math.round(decisionMs * clamp(drift, 1 - MOST_DRIFT, 1 + MOST_DRIFT)),
    decisions: quantile(all("decisions"), EXPERT.shortestShare),
    batches: sum(all("batches")) >= BATCHING_SHARE * votes.length,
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
  return bests[Math.floor(LEADING_SHARE * bests.length)] ?? Infinity;
}
