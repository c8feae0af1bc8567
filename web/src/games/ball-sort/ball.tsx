import type { JSX } from "preact";
import { colorLook } from "../looks.ts";

/** Each colour has a symbol too, or else its letters. */
export function Ball({ color }: { color: string }): JSX.Element {
  const { fill, symbol, code, light } = colorLook(color);
  return (
    <div class={`ball${light ? " light" : ""}`} style={{ backgroundColor: fill }}>
      <svg viewBox="-110 -110 220 220">{symbol ? <path d={symbol} /> : <text y={36}>{code}</text>}</svg>
    </div>
  );
}
