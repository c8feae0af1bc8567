import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../design/format.ts";

export interface Series<Row> {
  readonly title: string;
  /** Bars are drawn over one another, so a later one should be a part of the one before. */
  readonly as: "whole" | "part" | "line";
  readonly of: (row: Row) => number | null;
}

interface BarChartProps<Row> {
  title: string;
  /** There must be at least one. */
  rows: readonly Row[];
  labelOf: (row: Row) => string;
  series: readonly Series<Row>[];
  percent?: boolean;
}

/** A round number that is no less than the highest value, and whose half is whole. */
function ceilingOf(highest: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, highest)));
  const steps = [1, 1.2, 1.6, 2, 3, 4, 6, 8, 10].map((step) => step * power);
  return steps.find((step) => step >= highest && step % 2 === 0)!;
}

/** One column for each row, in one path for each series however many there are. Pointing at one reads it out. */
export function BarChart<Row>({ title, rows, labelOf, series, percent }: BarChartProps<Row>): JSX.Element {
  const [pointed, setPointed] = useState<number | null>(null);
  const top = percent
    ? 100
    : ceilingOf(Math.max(...series.flatMap(({ of }) => rows.map((row) => of(row) ?? 0))));
  const shown = pointed === null ? undefined : rows[pointed];
  const text = (value: number | null): string =>
    value === null ? "–" : percent ? `${formatNumber(value)}%` : value.toLocaleString("en");
  // Hundreds of gaps would be narrower than a pixel, and show as stripes.
  const gap = rows.length > 120 ? 0 : 0.12;

  function pathOf({ as, of }: Series<Row>): string {
    const parts = rows.map((row, index) => {
      const y = (100 - (100 * (of(row) ?? 0)) / top).toFixed(2);
      if (as === "line") return `${index === 0 ? `M0 ${y}` : `V${y}`}h1`;
      return `M${index + gap} 100V${y}h${1 - 2 * gap}V100z`;
    });
    return parts.join("");
  }
  function point({ currentTarget, clientX }: PointerEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    setPointed(Math.floor(((clientX - left) / width) * rows.length));
  }
  function step({ key }: KeyboardEvent): void {
    const by = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    if (by !== 0) setPointed(((pointed ?? Math.min(0, -by)) + by + rows.length) % rows.length);
  }

  return (
    <figure class="bar-chart">
      <figcaption>
        <div class="row spread">
          <h3>{title}</h3>
          <small>{shown && <bdi>{labelOf(shown)}</bdi>}</small>
        </div>
        <ul class="number" aria-live="polite">
          {series.map((each) => (
            <li key={each.title} class={each.as}>
              {each.title} {shown && <strong>{text(each.of(shown))}</strong>}
            </li>
          ))}
        </ul>
      </figcaption>
      <div class="plot">
        {[50, 100].map((height) => (
          <span key={height} class="number" style={{ bottom: `${height}%` }}>
            {text((top * height) / 100)}
          </span>
        ))}
        <svg
          role="img"
          aria-label={`${title}. The arrow keys read out each column.`}
          tabindex={0}
          viewBox={`0 0 ${rows.length} 100`}
          preserveAspectRatio="none"
          onPointerDown={point}
          onPointerMove={point}
          onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointed(null)}
          onKeyDown={step}
        >
          {shown && <rect x={pointed!} width={1} height={100} />}
          {series.map((each) => (
            <path key={each.title} class={each.as} d={pathOf(each)} />
          ))}
        </svg>
      </div>
      <div class="ends muted">
        <bdi>{labelOf(rows[0]!)}</bdi>
        {rows.length > 1 && <bdi>{labelOf(rows.at(-1)!)}</bdi>}
      </div>
    </figure>
  );
}
