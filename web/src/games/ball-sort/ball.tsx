import type { JSX } from "preact";
import { colorLook } from "../looks.ts";
import type { ColorLook } from "../looks.ts";
import { classes } from "../stage/piece.tsx";

/** Darker than any colour, so that it is not taken for grey or navy. */
const HIDDEN: ColorLook = { fill: "#1b1d27", code: "?" };

/** Each colour has a symbol too, or else its letters. Null is a hidden ball. */
export function Ball({ color }: { color: string | null }): JSX.Element {
  const { fill, symbol, code, light } = color === null ? HIDDEN : colorLook(color);
  return (
    <div
      class={classes("ball", { light: light === true, unknown: color === null })}
      style={{ backgroundColor: fill }}
    >
      <svg viewBox="-110 -110 220 220">{symbol ? <path d={symbol} /> : <text y={36}>{code}</text>}</svg>
    </div>
  );
}
