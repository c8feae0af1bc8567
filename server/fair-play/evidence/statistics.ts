export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / Math.max(1, values.length);
}

export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

/** `share` runs from 0, the least value, to 1. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? NaN;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** For a figure that is stored as text. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

/** Null where either side never varies. */
export function correlation(xs: readonly number[], ys: readonly number[]): number | null {
  const scale = deviation(xs) * deviation(ys);
  if (scale < 1e-9) return null;
  return (mean(xs.map((x, index) => x * ys[index]!)) - mean(xs) * mean(ys)) / scale;
}

/** Kelly's measure, from -1 to 1, which a few stray values do not move. Positive where the long tail is upwards. */
export function skewness(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const tenth = Math.floor(sorted.length / 10);
  const [low, high] = [sorted[tenth]!, sorted.at(-1 - tenth)!];
  const twiceMedian = sorted[sorted.length >> 1]! + sorted[(sorted.length - 1) >> 1]!;
  return high > low ? (high + low - twiceMedian) / (high - low) : 0;
}

/** Of a normal distribution, but for a constant factor. */
export function density(distance: number, spread: number): number {
  return Math.exp(-((distance / spread) ** 2) / 2) / spread;
}

/** The chance that `count` or more of `tries` succeed. */
export function binomialAtLeast(count: number, tries: number, chance: number): number {
  let term = chance ** tries;
  let total = term;
  for (let k = tries; k > count; k--) total += term *= (k * (1 - chance)) / ((tries - k + 1) * chance);
  return total;
}

/** How many digits rarer than the median a value is that lies `z` deviations above it. Lin's approximation of the tail. */
export function digitsBeyond(z: number): number {
  return z <= 0 ? 0 : (0.717 * z + 0.416 * z * z) / Math.LN10;
}

export function poissonAtMost(count: number, expected: number): number {
  let term = Math.exp(-expected);
  let total = term;
  for (let k = 1; k <= count; k++) total += term *= expected / k;
  return total;
}

/** The digits by which a chi-squared value favours no effect over one of this noncentrality. */
export function digitsForNoEffect(value: number, degrees: number, noncentrality: number): number {
  let term = 1;
  let series = 1;
  for (let k = 1; term > series * 1e-4; k++)
    series += term *= (noncentrality * value) / 4 / (k * (degrees / 2 + k - 1));
  return (noncentrality / 2 - Math.log(series)) / Math.LN10;
}
