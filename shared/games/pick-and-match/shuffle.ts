import type { Random } from "../../contract/random.ts";
import type { Position, Step } from "../../contract/rules.ts";
import { clearingOrder, pickingOrder } from "./deal.ts";
import { kindKey } from "./position.ts";
import type { NamedItem } from "./position.ts";
import { MATCH_SIZE } from "./rules.ts";
import type { Kind, PickAndMatch } from "./rules.ts";

/** The tray slots that the new way through needs, once the tray has drained. A deal's needs them all. */
const SCATTER = 4;

/** Each kind with its count, in an order that says nothing of where the items lay. */
function counted(items: readonly NamedItem[]): { kind: Kind; count: number }[] {
  const kinds = new Map<string, { kind: Kind; count: number }>();
  for (const { color, shape } of items) {
    const kind = { color, shape };
    kinds.set(kindKey(kind), { kind, count: (kinds.get(kindKey(kind))?.count ?? 0) + 1 });
  }
  return [...kinds.keys()].sort().map((key) => kinds.get(key)!);
}

/** Lays the board's kinds along a new way of clearing it, which begins with what the tray holds. */
export function shuffle(position: Position<PickAndMatch>, random: Random): Step<PickAndMatch> {
  const { items, tray, trayCapacity } = position;
  const withheld = position.secret ?? [];
  const named = items.filter(({ color }) => color !== null) as readonly NamedItem[];
  const triples = counted([...named, ...withheld]).flatMap(({ kind, count }) =>
    Array<Kind>(Math.floor(count / MATCH_SIZE)).fill(kind),
  );
  const begun = counted(tray as readonly NamedItem[]).map(({ kind, count }) => ({ kind, held: count }));
  const kinds = pickingOrder(random.shuffled(triples), Math.min(SCATTER, trayCapacity), random, begun);
  const kindOf = new Map(clearingOrder(items, random).map(({ id }, index) => [id, kinds[index]!]));
  const after = {
    ...position,
    items: items.map((item) => (item.color === null ? item : { ...item, ...kindOf.get(item.id) })),
    secret: withheld.map(({ id }) => ({ id, ...kindOf.get(id)! })),
  };
  return { ok: true, position: after, events: [], revealed: true };
}
