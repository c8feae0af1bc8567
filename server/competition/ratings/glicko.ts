import glicko2 from "glicko2-lite";
import { DAY_MS } from "../../platform/time/durations.ts";

export interface Skill {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

export interface Encounter {
  readonly opponent: Pick<Skill, "rating" | "deviation">;
  /** 1 for a win, 0.5 for a draw, 0 for a loss. */
  readonly points: number;
}

/** Glickman's values for an unrated player. */
export const UNRATED: Skill = { rating: 1500, deviation: 350, volatility: 0.06 };

/** How fast volatility may change: low, because luck makes upsets common. */
const TAU = 0.5;
/** Rating points per unit of Glicko-2's inner scale. */
const SCALE = 173.7178;
/** An idle day is one empty rating period, so a regular is provisional again after about 11 weeks away. */
const IDLE_PERIOD_MS = DAY_MS;
/** Reached after about 13 duels. */
const PROVISIONAL_ABOVE = 110;

/** One rating period. */
export function rate({ rating, deviation, volatility }: Skill, encounters: readonly Encounter[]): Skill {
  const next = glicko2(
    rating,
    deviation,
    volatility,
    encounters.map(({ opponent, points }) => [opponent.rating, opponent.deviation, points]),
    { tau: TAU },
  );
  return { rating: next.rating, deviation: Math.min(next.rd, UNRATED.deviation), volatility: next.vol };
}

export function afterIdling({ rating, deviation, volatility }: Skill, idleMs: number): Skill {
  const periods = Math.max(0, idleMs) / IDLE_PERIOD_MS;
  const grown = Math.sqrt(deviation ** 2 + periods * (volatility * SCALE) ** 2);
  return { rating, deviation: Math.min(grown, UNRATED.deviation), volatility };
}

export function isProvisional({ deviation }: Pick<Skill, "deviation">): boolean {
  return deviation > PROVISIONAL_ABOVE;
}

/** Negative for a rating that is provisional already. */
export function idleMsUntilProvisional({ deviation, volatility }: Skill): number {
  return ((PROVISIONAL_ABOVE ** 2 - deviation ** 2) / (volatility * SCALE) ** 2) * IDLE_PERIOD_MS;
}
