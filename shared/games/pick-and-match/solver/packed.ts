import type { Position } from "../../../rules.ts";
import { countBits, lowest } from "../../../search/bits.ts";
import { blocks } from "../geometry.ts";
import { kindKey } from "../position.ts";
import { MATCH_SIZE } from "../rules.ts";
import type { BoardItem, PickAndMatch, PickAndMatchAction, TrayItem } from "../rules.ts";

/** A set of items, one bit each. A plain array, which is far quicker to make than a typed one. */
export type ItemSet = number[];

/** A position with items and kinds as numbers. Items are numbered from the top layer down. */
export interface Packed {
  readonly items: readonly BoardItem[];
  readonly kindOf: readonly number[];
  /** For each item: those that it blocks. */
  readonly beneath: readonly (readonly number[])[];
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

/** Null unless every kind is known and is there exactly three times, as in any deal or level. */
export function pack(position: Position<PickAndMatch>): Packed | null {
  const withheld = new Map(position.secret?.map((item) => [item.id, item]));
  const kinds = new Map<string, number>();
  const copies: number[] = [];
  const items = position.items.toSorted((a, b) => b.layer - a.layer);
  const pieces: TrayItem[] = [...items, ...position.tray];
  const kindOf: number[] = [];
  for (const piece of pieces) {
    const { color, shape } = withheld.get(piece.id) ?? piece;
    if (color === null || shape === null) return null;
    const key = kindKey({ color, shape });
    const kind = kinds.get(key) ?? kinds.size;
    kinds.set(key, kind);
    copies[kind] = (copies[kind] ?? 0) + 1;
    kindOf.push(kind);
  }
  if (copies.some((count) => count !== MATCH_SIZE)) return null;

  const digOf = items.map(() => emptySet(items.length));
  const digOfKind = copies.map(() => emptySet(items.length));
  const beneath = items.map((item, index) => {
    const dig = digOf[index]!;
    add(dig, index);
    addAll(digOfKind[kindOf[index]!]!, dig);
    const blocked: number[] = [];
    for (let lower = index + 1; lower < items.length; lower++) {
      if (!blocks(item, items[lower]!)) continue;
      blocked.push(lower);
      addAll(digOf[lower]!, dig);
    }
    return blocked;
  });
  const trayKinds = kindOf.splice(items.length);
  return { items, kindOf, beneath, digOfKind, trayKinds, trayCapacity: position.trayCapacity };
}

export function toActions({ items }: Packed, line: readonly number[]): PickAndMatchAction[] {
  return line.map((item) => ({ type: "pickItem", itemId: items[item]!.id }));
}
