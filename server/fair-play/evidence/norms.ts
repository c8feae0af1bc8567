import { clamp, quantile } from "./statistics.ts";

/** What one trusted player adds to the picture of a preset's people, however much they play. */
export interface Vote {
  /** Their usual time for a decision, in a win. */
  readonly paceMs: number;
  readonly best: number;
}

/** What people do in one preset. */
export interface Norms {
  /** The expert's usual time for a decision. */
  readonly decisionMs: number;
  /** The trusted players' best scores, highest first. Empty while they are too few to go by. */
  readonly bests: readonly number[];
}

/** Thought included, until a server has learnt its own. */
const EXPERT_DECISION_MS = 520;
export const BUILT_IN_NORMS: Norms = { decisionMs: EXPERT_DECISION_MS, bests: [] };

const FEWEST_VOTES = 100;
/** The expert is a little quicker than the quickest in a hundred. */
const EXPERT = { share: 0.01, margin: 0.9 };
/** However many vote, and for what, the expert stays this near to the built-in one. */
const MOST_DRIFT = 0.15;
/** The first page of a board, or its first hundredth. A small board's top is easier to reach, so less of it stands out. */
const OUTLIERS = { places: 15, share: 0.01, playersPerPlace: 40, fewerPlaces: 3 };

export function learn(votes: readonly Vote[]): Norms {
  if (votes.length < FEWEST_VOTES) return BUILT_IN_NORMS;
  const quickest = quantile(
    votes.map(({ paceMs }) => paceMs),
    EXPERT.share,
  );
  const drift = clamp((EXPERT.margin * quickest) / EXPERT_DECISION_MS, 1 - MOST_DRIFT, 1 + MOST_DRIFT);
  return {
    decisionMs: Math.round(drift * EXPERT_DECISION_MS),
    bests: votes.map(({ best }) => best).sort((a, b) => b - a),
  };
}

/** The share of trusted players who have never done better than a score. Null while there are too few. */
export function standingOf(score: number, { bests }: Norms): number | null {
  if (bests.length === 0) return null;
  const above = bests.findIndex((best) => best <= score);
  return above < 0 ? 0 : 1 - above / bests.length;
}

/** The least score that stands out from a preset's people. */
export function outlierFrom({ bests }: Norms): number {
  const page = clamp(bests.length / OUTLIERS.playersPerPlace - OUTLIERS.fewerPlaces, 0, OUTLIERS.places);
  const places = bests.length * OUTLIERS.share > OUTLIERS.places ? bests.length * OUTLIERS.share : page;
  return bests[Math.floor(places)] ?? Infinity;
}
