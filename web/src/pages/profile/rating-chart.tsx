import type { RatingChange } from "fairdeal-client";
import type { JSX } from "preact";
import { plural, t } from "../../language/text.ts";
import { formatDay } from "../../parts/time.tsx";

/** The scale ends on multiples of this, so that its three lines fall on round numbers. */
const SCALE_STEP = 20;

/** A rating after each of `changes`, which come latest first. Duels are evenly spaced, whatever their dates. */
export function RatingChart({ changes }: { changes: readonly RatingChange[] }): JSX.Element {
  const [latest, earliest] = [changes[0]!, changes.at(-1)!];
  const values = [earliest.before, ...changes.map(({ after }) => after).toReversed()];
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const bottom = Math.ceil(lowest / SCALE_STEP - 1) * SCALE_STEP;
  const top = Math.floor(highest / SCALE_STEP + 1) * SCALE_STEP;
  const points = values
    .map((value, index) => `${(100 * index) / changes.length},${(100 * (top - value)) / (top - bottom)}`)
    .join(" ");
  const span = plural(duelsIn(changes), "{count} duel", "{count} duels");
  const label = t("From {before} to {after} over {span}. Lowest {lowest}, highest {highest}.", {
    before: earliest.before,
    after: latest.after,
    span,
    lowest,
    highest,
  });
  return (
    <div class="rating-chart number" role="img" aria-label={label}>
      <div class="rating-scale">
        <span>{top}</span>
        <span>{(top + bottom) / 2}</span>
        <span>{bottom}</span>
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path d="M0 0H100M0 50H100M0 100H100" />
        <polygon points={`0,100 ${points} 100,100`} />
        <polyline points={points} />
      </svg>
      <div class="rating-dates">
        <span>{formatDay(earliest.at)}</span>
        <span>{span}</span>
        <span>{formatDay(latest.at)}</span>
      </div>
    </div>
  );
}

/** A corrected duel has several changes. It counts once, unless the latest annuls it. */
function duelsIn(changes: readonly RatingChange[]): number {
  const latest = new Map([...changes].reverse().map(({ matchId, cause }) => [matchId, cause]));
  return [...latest.values()].filter((cause) => cause !== "annulled").length;
}
