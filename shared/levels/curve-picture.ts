import type { Measure } from "./pack-review.ts";
import { shortened } from "./parse.ts";

export interface CurveLevel {
  readonly title: string;
  /** Null where it is not known. */
  readonly par: number | null;
  /** In percent. Null for a level that is faulty or not proven. */
  readonly winRate: number | null;
  /** What is wrong with it, if anything. */
  readonly problem?: string | undefined;
}

export interface Curve {
  readonly title: string;
  readonly levels: readonly CurveLevel[];
  /** The curve that the levels were made to follow. */
  readonly target?: { readonly measure: Measure; readonly values: readonly number[] };
}

const WIDTH = 800;
const PLOT = { left: 56, right: WIDTH - 24, height: 170 };
const HEADER = 40;
const PANEL = 240;
const FOOTER = 30;
const MAX_TITLE_LENGTH = 70;
const INK = {
  text: "#1f2933",
  faint: "#616e7c",
  grid: "#e4e7eb",
  line: "#2563eb",
  warned: "#d97706",
  failed: "#dc2626",
};
const HEADINGS: Readonly<Record<Measure, string>> = {
  par: "Par: the fewest moves that win",
  winRate: "Games that a simulated player wins (harder is higher)",
};

/** XML has no way to write control characters or halves of surrogate pairs. */
function escaped(text: string): string {
  return shortened(text, 4 * MAX_TITLE_LENGTH)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** 1, 2 or 5 times a power of ten, so that about `ticks` of them reach `most`. */
function stepFor(most: number, ticks: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / ticks)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step * ticks >= most)!;
}

function multiplesUpTo(most: number, step: number): number[] {
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

function label(
  x: number,
  y: number,
  text: string | number,
  anchor = "start",
  style = `fill="${INK.faint}"`,
): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}" ${style}>${escaped(String(text))}</text>`;
}

function panel({ levels, target }: Curve, measure: Measure, top: number): string[] {
  const values = levels.map((level) => level[measure]);
  const wanted = target?.measure === measure ? target.values : [];
  const highest = [...values, ...wanted].reduce((most: number, value) => Math.max(most, value ?? 0), 1);
  const step = measure === "par" ? stepFor(highest, 5) : 25;
  const most = measure === "par" ? Math.ceil(highest / step) * step : 100;
  const bottom = top + 34 + PLOT.height;
  const tenths = (value: number): number => Math.round(10 * value) / 10;
  const x = (index: number): number =>
    tenths(PLOT.left + ((index + 0.5) / levels.length) * (PLOT.right - PLOT.left));
  const y = (value: number): number =>
    tenths(bottom - (PLOT.height * (measure === "par" ? value : most - value)) / most);
  const line = (along: readonly (number | null)[], style: string): string => {
    const points = along.flatMap((value, index) => (value === null ? [] : `${x(index)},${y(value)}`));
    return `<polyline points="${points.join(" ")}" fill="none" stroke-linejoin="round" ${style}/>`;
  };
  const unit = measure === "par" ? "" : "%";
  const radius = levels.length > 100 ? 1.5 : 3;

  const marks = levels.map(({ title, problem, winRate }, index) => {
    const value = values[index] ?? null;
    const facts = [`${index + 1}. ${title}`, value === null ? [] : `${value}${unit}`, problem ?? []].flat();
    const tip = `<title>${escaped(facts.join(": "))}</title>`;
    if (winRate === null) {
      return `<path d="M${x(index)} ${bottom}m-4-4 8 8m0-8-8 8" stroke="${INK.failed}" stroke-width="2">${tip}</path>`;
    }
    const look =
      problem === undefined ? `r="${radius}" fill="${INK.line}"` : `r="${radius + 2}" fill="${INK.warned}"`;
    return value === null ? "" : `<circle cx="${x(index)}" cy="${y(value)}" ${look}>${tip}</circle>`;
  });
  const numbers = new Set(
    multiplesUpTo(levels.length, stepFor(levels.length, 12)).map((number) => number || 1),
  );
  return [
    label(PLOT.left, top + 20, HEADINGS[measure], "start", `fill="${INK.text}" font-size="14"`),
    ...multiplesUpTo(most, step).flatMap((value) => [
      `<path d="M${PLOT.left} ${y(value)}H${PLOT.right}" stroke="${INK.grid}"/>`,
      label(PLOT.left - 8, y(value) + 4, `${value}${unit}`, "end"),
    ]),
    ...[...numbers].map((number) => label(x(number - 1), bottom + 20, number, "middle")),
    line(values, `stroke="${INK.line}" stroke-opacity="0.5"`),
    ...marks,
    wanted.length === 0 ? "" : line(wanted, `stroke="${INK.text}" stroke-dasharray="6 4"`),
  ];
}

/** A pack's difficulty, level by level, as the text of an SVG picture. Names in it stay text. */
export function drawCurve(curve: Curve): string {
  const { levels, target } = curve;
  const measures = (["par", "winRate"] as const).filter(
    (measure) => levels.length > 0 && (measure === "winRate" || levels.some(({ par }) => par !== null)),
  );
  const height = HEADER + measures.length * PANEL + FOOTER;
  const legend = [
    target && [INK.text, "- - asked for"],
    levels.some(({ problem, winRate }) => problem !== undefined && winRate !== null) && [
      INK.warned,
      "● has a warning",
    ],
    levels.some(({ winRate }) => winRate === null) && [INK.failed, "× faulty or not proven"],
  ].filter((entry) => Array.isArray(entry));
  const title = shortened(curve.title, MAX_TITLE_LENGTH);
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="system-ui, sans-serif" font-size="12">`,
    `<title>${escaped(`The difficulty of ${title}`)}</title>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    label(PLOT.left, 28, title, "start", `fill="${INK.text}" font-size="18" font-weight="600"`),
    ...measures.flatMap((measure, index) => panel(curve, measure, HEADER + index * PANEL)),
    ...legend.map(([ink, text], index) =>
      label(PLOT.left + 140 * index, height - 18, text!, "start", `fill="${ink}"`),
    ),
    label(PLOT.right, height - 18, "Level", "end"),
    "</svg>\n",
  ];
  return parts.filter((part) => part !== "").join("\n");
}
