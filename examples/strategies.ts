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

type Tubes = Games["ball-sort"]["view"]["tubes"];
type Pour = Games["ball-sort"]["action"];

/** For presets that hide nothing. It thinks a whole line out before its first move. */
export function ballSortPlayer(): Strategy<Games["ball-sort"]> {
  const seen = new Set<string>();
  const isPure = (tube: Tubes[number]): boolean => tube.every((ball) => ball === tube[0]);

  function search(tubes: Tubes, capacity: number): Pour[] | undefined {
    if (tubes.every((tube) => isPure(tube) && tube.length % capacity === 0)) return [];
    const key = tubes.map(String).toSorted().join("|");
    if (seen.has(key)) return undefined;
    seen.add(key);
    for (const [to, target] of [...tubes.entries()].toSorted(([, a], [, b]) => b.length - a.length)) {
      for (const [from, source] of tubes.entries()) {
        const ball = source.at(-1);
        const fits =
          target.length === 0 ? !isPure(source) : target.length < capacity && target.at(-1) === ball;
        if (from === to || !fits) continue;
        const rest = search(tubes.with(from, source.slice(0, -1)).with(to, [...target, ball!]), capacity);
        if (rest) return [{ type: "move", from, to }, ...rest];
      }
    }
    return undefined;
  }

  let line: Pour[] | undefined;
  return ({ tubes, capacity }) => (line ??= search(tubes, capacity))?.shift();
}

type Item = Games["pick-and-match"]["view"]["items"][number];

/** Digs toward the triple that takes the fewest picks to complete. */
export const pickAndMatchPlayer: Strategy<Games["pick-and-match"]> = ({ items, tray }, legal) => {
  const lies = (top: Item, on: Item): boolean =>
    top.layer > on.layer && Math.abs(top.row - on.row) < 1 && Math.abs(top.col - on.col) < 1;
  const withCover = (item: Item): Item[] => [
    item,
    ...items.filter((top) => lies(top, item)).flatMap(withCover),
  ];
  const plans = items
    .filter(({ color }) => color !== null)
    .map(({ color, shape }) => {
      const alike = (other: Pick<Item, "color" | "shape">): boolean =>
        other.color === color && other.shape === shape;
      const inSight = items.filter(alike);
      const picks = [...new Set(inSight.flatMap(withCover))];
      const outOfSight = 3 - inSight.length - tray.filter(alike).length;
      return { picks, cost: picks.length + outOfSight * items.length };
    });
  const { picks } = plans.toSorted((a, b) => a.cost - b.cost)[0]!;
  return legal.find(({ itemId }) => picks.some(({ id }) => id === itemId));
};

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
