import type { JSX } from "preact";
import { t } from "../../language/text.ts";
import { colorLook, colorName, shapeLook, shapeName } from "../looks.ts";

interface Kind {
  color: string | null;
  shape: string | null;
}

export function kindName(item: Kind | undefined): string {
  return item?.color
    ? t("{color} {shape}", { color: colorName(item.color), shape: shapeName(item.shape!) })
    : t("hidden tile");
}

/** Blank while its kind is withheld. */
export function Tile({ color, shape }: Kind): JSX.Element {
  return (
    <div class="tile">
      <svg viewBox="0 0 100 100">
        <rect class="tile-side" x={2} y={8} width={96} height={91} rx={16} />
        <rect class="tile-top" x={2} y={1} width={96} height={89} rx={16} />
        {color !== null && shape !== null && <Emblem color={color} shape={shape} />}
        <rect class="tile-shade" x={1} width={98} height={99} rx={17} />
      </svg>
    </div>
  );
}

function Emblem({ color, shape }: { color: string; shape: string }): JSX.Element {
  const { fill, code } = colorLook(color);
  const look = shapeLook(shape);
  return (
    <g class="tile-emblem">
      <g transform="translate(52 49) scale(0.64)" fill={fill}>
        {look.outline ? <path d={look.outline} /> : <text y={28}>{look.code}</text>}
      </g>
      <text class="tile-code" x={10} y={22}>
        {code}
      </text>
    </g>
  );
}
