import type { Position } from "../../../contract/rules.ts";
import { countBits, lowest } from "../../../search/bits.ts";
import { overlaps } from "../geometry.ts";
import { MATCH_SIZE } from "../rules.ts";
import type { BoardItem, Kind, PickAndMatch, PickAndMatchAction } from "../rules.ts";

const { abs, max } = Math;

/** A set of items, one bit each. A plain array, which is far quicker to make than a typed one. */
export type ItemSet = number[];

/** A position with items and kinds as numbers. Items are numbered from the top layer down. */
export interface Packed {
  readonly items: readonly BoardItem[];
  readonly kindOf: readonly number[];
  /** For each item: those that it blocks, down to the first layer where one lies exactly under it. */
  readonly beneath: readonly (readonly number[])[];
  /** For each item: itself and all that must be picked before it. */
  readonly digOf: readonly ItemSet[];
  /** For each kind: its items on the board. */
  readonly itemsOfKind: readonly (readonly number[])[];
  /** For each kind: its items and all that must be picked before them. */
  readonly digOfKind: readonly ItemSet[];
  readonly trayKinds: readonly number[];
  readonly trayCapacity: number;
}

export function emptySet(size: number): ItemSet {
  const set: ItemSet = [];
  for (let item = 0; item < size; item += 32) set.push(0);
  return set;
}

export function add(set: ItemSet, item: number): void {
  set[item >> 5]! |= 1 << item;
}

export function has(set: ItemSet, item: number): boolean {
  return ((set[item >> 5]! >> item) & 1) === 1;
}

export function addAll(set: ItemSet, others: ItemSet): void {
  for (let word = 0; word < set.length; word++) set[word]! |= others[word]!;
}

export function countExcept(set: ItemSet, except: ItemSet): number {
  let count = 0;
  for (let word = 0; word < set.length; word++) count += countBits(set[word]! & ~except[word]!);
  return count;
}

/** In rising order, which is an order in which they can be picked. */
export function listExcept(set: ItemSet, except: ItemSet): number[] {
  const items: number[] = [];
  for (let word = 0; word < set.length; word++) {
    for (let bits = set[word]! & ~except[word]!; bits !== 0; bits &= bits - 1) {
      items.push(word * 32 + lowest(bits));
    }
  }
  return items;
}

/** An item that lies exactly under another blocks and hides all the rest of that one's pile, so a pile ends there. */
function pilesBeneath(items: readonly BoardItem[]): number[][] {
  const rows = items.map(({ row }) => row);
  const cols = items.map(({ col }) => col);
  return items.map((item, index) => {
    const pile: number[] = [];
    for (let lower = index + 1, floor = -Infinity; lower < items.length; lower++) {
      const apart = max(abs(rows[lower]! - rows[index]!), abs(cols[lower]! - cols[index]!));
      if (apart >= 1) continue;
      const other = items[lower]!;
      if (other.layer < floor) break;
      if (other.layer === item.layer || !overlaps(item, other)) continue;
      pile.push(lower);
      if (apart === 0) floor = other.layer;
    }
    return pile;
  });
}

/** Null unless every kind is known and is there a multiple of three times, as in any deal or level. */
export function pack(position: Position<PickAndMatch>): Packed | null {
  const withheld = new Map(position.secret?.map((item) => [item.id, item]));
  const kinds: (Kind & { copies: number })[] = [];
  const items = position.items.toSorted((a, b) => b.layer - a.layer);
  const kindOf: number[] = [];
  for (const piece of [...items, ...position.tray]) {
    const { color, shape } = piece.color === null ? (withheld.get(piece.id) ?? piece) : piece;
    if (color === null || shape === null) return null;
    let kind = 0;
    while (kind < kinds.length && (kinds[kind]!.color !== color || kinds[kind]!.shape !== shape)) kind++;
    (kinds[kind] ??= { color, shape, copies: 0 }).copies++;
    kindOf.push(kind);
  }
  if (kinds.some(({ copies }) => copies % MATCH_SIZE !== 0)) return null;

  const none = emptySet(items.length);
  const beneath = pilesBeneath(items);
  const digOf = items.map(() => none.slice());
  const digOfKind = kinds.map(() => none.slice());
  const itemsOfKind = kinds.map((): number[] => []);
  for (let item = 0; item < items.length; item++) {
    const dig = digOf[item]!;
    itemsOfKind[kindOf[item]!]!.push(item);
    add(dig, item);
    addAll(digOfKind[kindOf[item]!]!, dig);
    for (const lower of beneath[item]!) addAll(digOf[lower]!, dig);
  }
  const trayKinds = kindOf.splice(items.length);
  return {
    items,
    kindOf,
    beneath,
    digOf,
    itemsOfKind,
    digOfKind,
    trayKinds,
    trayCapacity: position.trayCapacity,
  };
}

/** What is picked once `count` of the candidates are dug out too, each the nearest to hand in its turn. */
export function withNearest(
  { digOf }: Packed,
  picked: ItemSet,
  candidates: readonly number[],
  count: number,
): ItemSet {
  const dug = picked.slice();
  const chosen: number[] = [];
  while (chosen.length < count) {
    let nearest = 0;
    let fewestPicks = Infinity;
    for (const item of candidates) {
      const picks = countExcept(digOf[item]!, dug);
      if (picks >= fewestPicks || chosen.includes(item)) continue;
      nearest = item;
      fewestPicks = picks;
    }
    chosen.push(nearest);
    addAll(dug, digOf[nearest]!);
  }
  return dug;
}

export function toActions({ items }: Packed, line: readonly number[]): PickAndMatchAction[] {
  return line.map((item) => ({ type: "pickItem", itemId: items[item]!.id }));
}
