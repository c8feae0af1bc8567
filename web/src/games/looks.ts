import { t } from "../language/text.ts";

/** Outlines that fit a square of 100 around the origin. */
export const SHAPES = {
  circle: "M-42 0a42 42 0 1 1 84 0 42 42 0 1 1-84 0Z",
  square: "M-28-37h56q9 0 9 9v56q0 9-9 9h-56q-9 0-9-9v-56q0-9 9-9Z",
  triangle: "M0-44 46 37H-46Z",
  star: "M0-47 14-16 48-12 23 11 30 44 0 27-30 44-23 11-48-12-14-16Z",
  diamond: "M0-50Q17-22 39 0 17 22 0 50-17 22-39 0-17-22 0-50Z",
  heart:
    "M0 45C-14 27-47 7-47-18-47-35-35-43-24-43-12-43-3-36 0-26 3-36 12-43 24-43 35-43 47-35 47-18 47 7 14 27 0 45Z",
  cross: "M-14-43h28v29h29v28H14v29h-28V14h-29v-28h29Z",
  ring: "M-42 0a42 42 0 1 1 84 0 42 42 0 1 1-84 0ZM-22 0a22 22 0 1 0 44 0 22 22 0 1 0-44 0Z",
  moon: "M8-44A44 44 0 1 0 43 15 36 36 0 0 1 8-44Z",
  bolt: "M14-50-34 8H-5L-14 50 34-10H5Z",
  bars: "M-40-32h80v23h-80ZM-40 9h80v23h-80Z",
  drop: "M0-49C12-28 34-8 34 14a34 34 0 0 1-68 0C-34-8-12-28 0-49Z",
  hexagon: "M-23-40h46L46 0 23 40h-46L-46 0Z",
} as const;

export interface ColorLook {
  readonly fill: string;
  /** A letter or two that tell the colour without showing it. */
  readonly code: string;
  /** The outline that stands for the colour, where it has one. */
  readonly symbol?: string;
  /** Whether marks on it have to be dark. */
  readonly light?: boolean;
}

export interface ShapeLook {
  /** A shape that we cannot draw is shown by its code. */
  readonly outline?: string;
  readonly code: string;
}

const colors = new Map<string, ColorLook>([
  ["red", { fill: "#e5383b", code: "R", symbol: SHAPES.heart }],
  ["blue", { fill: "#2b7fff", code: "B", symbol: SHAPES.drop }],
  ["green", { fill: "#16a058", code: "G", symbol: SHAPES.triangle }],
  ["yellow", { fill: "#fcc419", code: "Y", symbol: SHAPES.star, light: true }],
  ["purple", { fill: "#8f45e0", code: "P", symbol: SHAPES.moon }],
  ["orange", { fill: "#fb7c14", code: "O", symbol: SHAPES.ring }],
  ["pink", { fill: "#ff8cc6", code: "Pk", symbol: SHAPES.circle, light: true }],
  ["cyan", { fill: "#3fdbe8", code: "C", symbol: SHAPES.diamond, light: true }],
  ["brown", { fill: "#8d5a34", code: "Br", symbol: SHAPES.square }],
  ["lime", { fill: "#b2e635", code: "L", symbol: SHAPES.bolt, light: true }],
  ["grey", { fill: "#b4bcc6", code: "Gy", symbol: SHAPES.bars, light: true }],
  ["navy", { fill: "#3340b8", code: "N", symbol: SHAPES.cross }],
]);

const shapes = new Map<string, ShapeLook>(
  Object.entries(SHAPES).map(([name, outline]) => [name, { outline, code: name }]),
);

const COLOR_NAMES = new Map<string, string>(
  Object.entries({
    red: t("red"),
    blue: t("blue"),
    green: t("green"),
    yellow: t("yellow"),
    purple: t("purple"),
    orange: t("orange"),
    pink: t("pink"),
    cyan: t("cyan"),
    brown: t("brown"),
    lime: t("lime"),
    grey: t("grey"),
    navy: t("navy"),
  }),
);

const SHAPE_NAMES = new Map<string, string>(
  Object.entries({
    circle: t("circle"),
    square: t("square"),
    triangle: t("triangle"),
    star: t("star"),
    diamond: t("diamond"),
    heart: t("heart"),
    cross: t("cross"),
    ring: t("ring"),
    moon: t("moon"),
    bolt: t("bolt"),
    bars: t("bars"),
    drop: t("drop"),
    hexagon: t("hexagon"),
  } satisfies Record<keyof typeof SHAPES, string>),
);

/** A level's own colours go by the names that it gives them. */
export function colorName(name: string | null | undefined): string {
  return name ? (COLOR_NAMES.get(name) ?? name) : t("hidden|a colour");
}

export function shapeName(name: string): string {
  return SHAPE_NAMES.get(name) ?? name;
}

/** Successive hues this far apart never bunch together. */
const GOLDEN_ANGLE = 137.5;

/** A level may name any colour. A new name gets a look of its own on first sight, and keeps it. */
export function colorLook(name: string): ColorLook {
  if (!colors.has(name)) {
    const isCssColor = /^#?\w+$/.test(name) && CSS.supports("color", name);
    const fill = isCssColor ? name : `oklch(0.62 0.16 ${colors.size * GOLDEN_ANGLE})`;
    colors.set(name, { fill, code: freeCode(name, colors) });
  }
  return colors.get(name)!;
}

export function shapeLook(name: string): ShapeLook {
  if (!shapes.has(name)) shapes.set(name, { code: freeCode(name, shapes) });
  return shapes.get(name)!;
}

/** The name's first letter, or its first two, or else its first with a number. */
function freeCode(name: string, looks: ReadonlyMap<string, { code: string }>): string {
  const taken = new Set([...looks.values()].map(({ code }) => code));
  const [first = "?", second = ""] = name;
  const initial = first.toUpperCase();
  let code = taken.has(initial) ? initial + second : initial;
  for (let count = 2; taken.has(code); count++) code = initial + count;
  return code;
}
