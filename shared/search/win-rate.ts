/**
 * In standard errors: how far a win rate must lie outside the middle half of a band to be given up, and how far
 * inside the whole band to need no more games. Chosen together, so that ranked deals' true win rates are no more
 * spread than when every deal plays all its games. Those given up in error cost less to replace than to keep.
 */
const DOUBT = { outside: 2, inside: 1.8 } as const;
const { abs, sqrt } = Math;

/** Where a deal's games so far put it, against a band of win rates. */
export function standing(
  wins: number,
  games: number,
  from: number,
  to: number,
): "inside" | "outside" | "open" {
  const middle = (from + to) / 2;
  const reach = to - middle;
  const error = sqrt((middle * (1 - middle)) / games);
  const distance = abs(wins / games - middle);
  if (distance + DOUBT.inside * error <= reach) return "inside";
  return distance - DOUBT.outside * error > reach / 2 ? "outside" : "open";
}
