// Simple simulated players that see only the view.
import type { Games, GameTypes } from "fairdeal-client";

/** Gives undefined to give up. */
export type Strategy<T extends GameTypes> = (
  view: T["view"],
  legal: T["action"][],
) => T["action"] | undefined;

function best<Action>(legal: readonly Action[], worth: (action: Action) => number): Action | undefined {
  return legal.filter((action) => worth(action) > 0).toSorted((a, b) => worth(b) - worth(a))[0];
}

/** Prefers to stack a ball on its own colour, and never returns to a position. */
export function ballSortPlayer(): Strategy<Games["ball-sort"]> {
  const seen = new Set<string>();
  const key = (tubes: readonly (readonly string[])[]): string => tubes.map(String).toSorted().join("|");
  const isPure = (tube: readonly string[]): boolean => tube.every((ball) => ball === tube[0]);
  return ({ tubes }, legal) => {
    seen.add(key(tubes));
    return best(legal, ({ from, to }) => {
      const [source, target] = [tubes[from]!, tubes[to]!];
      const after = tubes.with(from, source.slice(0, -1)).with(to, [...target, source.at(-1)!]);
      if (seen.has(key(after)) || (isPure(source) && (!isPure(target) || source.length > target.length)))
        return 0;
      return target.length === 0 ? 1 : isPure(target) ? 3 : 2;
    });
  };
}

/** Picks the kind that is nearest to a match. */
export const pickAndMatchPlayer: Strategy<Games["pick-and-match"]> = ({ items, tray }, legal) =>
  best(legal, ({ itemId }) => {
    const { color, shape } = items.find(({ id }) => id === itemId)!;
    const alike = (item: { color: string | null; shape: string | null }): boolean =>
      item.color === color && item.shape === shape;
    const held = tray.filter(alike).length;
    const free = items.filter((item) => alike(item) && !item.blocked).length;
    return (held + free) * 10 + held;
  });

/** Builds the foundations and turns cards up, and gives up after a pass through the stock with neither. */
export function klondikePlayer(): Strategy<Games["klondike"]> {
  let draws = 0;
  return ({ tableau, stockCount, waste }, legal) => {
    const action = best(legal, (each) => {
      if (each.type === "autoComplete") return 5;
      if (each.type === "draw") return draws <= stockCount + waste.length ? 1 : 0;
      if (each.to.zone === "foundation") return 3;
      if (each.from.zone !== "tableau") return each.from.zone === "waste" ? 2 : 0;
      return tableau[each.from.col ?? 0]!.at(-1 - (each.count ?? 1)) === null ? 4 : 0;
    });
    draws = action?.type === "draw" ? draws + 1 : 0;
    return action;
  };
}
