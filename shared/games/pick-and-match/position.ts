import type { Position } from "../../contract/rules.ts";
import { blockersOfEach, isHidden } from "./geometry.ts";
import type { Spot } from "./geometry.ts";
import type { BoardItem, Kind, PickAndMatch, PickAndMatchView } from "./rules.ts";

export type NamedItem = Kind & { readonly id: string };
type Settings = Pick<PickAndMatchView, "rows" | "cols" | "trayCapacity" | "levelTime">;

/** Equal for two items exactly when they match, whatever characters their names hold. */
export function kindKey({ color, shape }: Kind): string {
  return `${color.length}:${color}${shape}`;
}

/** By number of digits. Deals share these, so they stay in the processor's cache, which saves a microsecond a pick. */
const IDS: string[][] = [];

function idOf(index: number, digits: number): string {
  return ((IDS[digits] ??= [])[index] ??= `i${String(index).padStart(digits, "0")}`);
}

/** Numbers items by layer, row and column, so that neither an id nor the order says anything of a kind. */
export function numbered(items: readonly (Kind & Spot)[]): (NamedItem & Spot)[] {
  const digits = String(items.length - 1).length;
  return [...items]
    .sort((a, b) => a.layer - b.layer || a.row - b.row || a.col - b.col)
    .map(({ color, shape, row, col, layer }, index) => {
      return { id: idOf(index, digits), color, shape, row, col, layer };
    });
}

/** Lays items out, and withholds the kind of each one that cannot be seen. */
export function arrange(
  { rows, cols, trayCapacity, levelTime }: Settings,
  board: readonly (NamedItem & Spot)[],
  tray: readonly NamedItem[] = [],
): Position<PickAndMatch> {
  const secret: NamedItem[] = [];
  const sorted = [...board].sort((a, b) => (a.id < b.id ? -1 : 1));
  const items = blockersOfEach(sorted).map((places, index): BoardItem => {
    const item = sorted[index]!;
    const { id, color, shape, row, col, layer } = item;
    const blockers = places.map((place) => sorted[place]!);
    if (!isHidden(item, blockers)) return { id, color, shape, row, col, layer, blocked: blockers.length > 0 };
    secret.push({ id, color, shape });
    return { id, color: null, shape: null, row, col, layer, blocked: true };
  });
  return { rows, cols, items, tray, trayCapacity, levelTime, itemCount: items.length + tray.length, secret };
}
