import type { JSX } from "preact";

/** The scale is logarithmic, so that one long think does not flatten the rest. */
const SHORTEST_MS = 10;
const LONGEST_MS = 100_000;
const RULES = [
  [100, "0.1 s"],
  [1000, "1 s"],
  [10_000, "10 s"],
] as const;

interface TimingChartProps {
  /** Each action's time on the session's clock. */
  times: readonly number[];
  /** How many actions have been played on the table. */
  step?: number;
  onSeek?: (step: number) => void;
}

/** From 0 to 100. The quickest action still has a bar that can be seen. */
function heightOf(ms: number): number {
  return Math.min(100, Math.max(2, (100 * Math.log(ms / SHORTEST_MS)) / Math.log(LONGEST_MS / SHORTEST_MS)));
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

/** A bar for the pause before each action. A person's are ragged; a script's are low or level. */
export function TimingChart({ times, step = 0, onSeek }: TimingChartProps): JSX.Element {
  if (times.length === 0) return <p class="timing muted">No action was played.</p>;
  const pauses = times.map((at, index) => at - (times[index - 1] ?? 0));
  const sorted = pauses.toSorted((a, b) => a - b);
  const summary = `Median ${seconds(sorted[sorted.length >> 1]!)}, shortest ${seconds(sorted[0]!)}, longest ${seconds(sorted.at(-1)!)}`;
  const bars = pauses.map((ms, index) => `M${index + 0.1} 100v-${heightOf(ms).toFixed(1)}h.8V100z`);
  function seek({ currentTarget, clientX }: MouseEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    onSeek?.(Math.min(times.length, Math.floor(((clientX - left) / width) * times.length) + 1));
  }
  return (
    <figure class="timing">
      <figcaption class="row spread">
        <h3>Pause before each action</h3>
        <small class="muted number">
          {step > 0 ? `Action ${step}: ${seconds(pauses[step - 1]!)}` : summary}
        </small>
      </figcaption>
      <div class="plot">
        {RULES.map(([ms, label]) => (
          <span key={ms} style={{ bottom: `${heightOf(ms)}%` }}>
            {label}
          </span>
        ))}
        <svg
          role="img"
          aria-label={summary}
          viewBox={`0 0 ${times.length} 100`}
          preserveAspectRatio="none"
          onClick={seek}
        >
          <path d={bars.join("")} />
          {step > 0 && <path class="current" d={bars[step - 1]} />}
        </svg>
      </div>
    </figure>
  );
}
