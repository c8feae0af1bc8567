import { diceFrom } from "../../../search/dice.ts";
import type { Dice } from "../../../search/dice.ts";
import type { Random } from "../../../random.ts";
import { overlaps, seenThrough } from "../geometry.ts";
import { MATCH_SIZE } from "../rules.ts";
import type { BoardItem } from "../rules.ts";
import { add, addAll, countExcept, emptySet, listExcept } from "./packed.ts";
import type { Packed } from "./packed.ts";

/** Each pick that a triple takes adds one chance in this many that the player overlooks it for a turn. */
const OVERLOOK_ODDS = 16;
/** In picks: how far the player may misjudge which triple is the cheapest to dig out. */
const DIG_BLUR = 2;
/** What draws the player to a single pick when no triple is in reach, and the chance mixed into that. */
const APPEAL = { alikeInTray: 4, alikeInSight: 3, reveal: 2, chance: 5 };

export interface Playout {
  readonly won: boolean;
  readonly line: readonly number[];
}

/** Keeps the order, and unlike `splice` allocates nothing. */
function remove(list: number[], value: number): void {
  let last = list.pop()!;
  for (let index = list.length - 1; last !== value; index--) {
    const earlier = list[index]!;
    list[index] = last;
    last = earlier;
  }
}

/**
 * A simulated player for one position. It digs out the cheapest triple that it can see and has room for,
 * and otherwise takes a promising item. It reads an item's kind only once it has sighted the item,
 * and walks items rather than kinds, since even the numbering of kinds depends on hidden ones.
 */
export function simulatedPlayer(packed: Packed): (random: Random) => Playout {
  const { items, kindOf, kindCount, digOf, trayCapacity } = packed;
  const everyItem = [...items.keys()];
  const beneath: number[][] = [];
  const shows: number[][] = [];
  const blockersAtStart = new Int32Array(items.length);
  for (const item of items) {
    const pile: BoardItem[] = [];
    const blocked: number[] = [];
    for (let index = 0; index < items.length; index++) {
      const other = items[index]!;
      if (other.layer > item.layer || other === item || !overlaps(other, item)) continue;
      pile.push(other);
      if (other.layer === item.layer) continue;
      blocked.push(index);
      blockersAtStart[index]!++;
    }
    // All that lies under an item is still there when it is picked, so what it shows is fixed.
    const seen = seenThrough(item, pile);
    beneath.push(blocked);
    shows.push(blocked.filter((lower) => seen.has(items[lower]!)));
  }
  const freeAtStart = everyItem.filter((item) => blockersAtStart[item] === 0);
  const sightedAtStart = everyItem.filter((item) => items[item]!.color !== null);

  const blockers = new Int32Array(items.length);
  const isSighted = new Uint8Array(items.length);
  const picked = emptySet(items.length);
  const inTray = new Uint8Array(kindCount);
  const sightedOfKind = new Uint8Array(kindCount);
  /** A kind's three items and all that lies on them. It is read only once all three have been seen. */
  const digOfKind = Array.from({ length: kindCount }, () => emptySet(items.length));
  for (const item of everyItem) addAll(digOfKind[kindOf[item]!]!, digOf[item]!);
  /** Kinds of which all three have been seen and are not yet matched, in the order of their sighting. */
  let triples: number[] = [];
  let free: number[] = [];
  let line: number[] = [];
  let held = 0;

  function sight(item: number): void {
    if (isSighted[item]) return;
    isSighted[item] = 1;
    const kind = kindOf[item]!;
    if (++sightedOfKind[kind]! === MATCH_SIZE) triples.push(kind);
  }

  function start(): void {
    blockers.set(blockersAtStart);
    isSighted.fill(0);
    picked.fill(0);
    inTray.fill(0);
    for (const kind of packed.trayKinds) inTray[kind]!++;
    sightedOfKind.set(inTray);
    held = packed.trayKinds.length;
    triples = [];
    line = [];
    free = freeAtStart.slice();
    for (const item of sightedAtStart) sight(item);
  }

  function pick(item: number): void {
    const kind = kindOf[item]!;
    line.push(item);
    add(picked, item);
    remove(free, item);
    held++;
    if (++inTray[kind]! === MATCH_SIZE) {
      held -= MATCH_SIZE;
      remove(triples, kind);
    }
    for (const lower of shows[item]!) sight(lower);
    for (const lower of beneath[item]!) {
      if (--blockers[lower]! > 0) continue;
      sight(lower);
      free.push(lower);
    }
  }

  function cheapestDig(dice: Dice): number[] | null {
    let best = -1;
    let bestCost = Infinity;
    for (const kind of triples) {
      const picks = countExcept(digOfKind[kind]!, picked);
      if (held + picks > trayCapacity || dice.roll(OVERLOOK_ODDS) < picks) continue;
      const cost = picks <= MATCH_SIZE ? 0 : picks + dice.roll(DIG_BLUR + 1);
      if (cost < bestCost) [best, bestCost] = [kind, cost];
    }
    return best < 0 ? null : listExcept(digOfKind[best]!, picked);
  }

  function mostPromising(dice: Dice): number {
    let best = -1;
    let bestAppeal = -1;
    for (const item of free) {
      const kind = kindOf[item]!;
      let appeal = inTray[kind]! * APPEAL.alikeInTray + sightedOfKind[kind]! * APPEAL.alikeInSight;
      for (const lower of shows[item]!) if (!isSighted[lower]) appeal += APPEAL.reveal;
      appeal += dice.roll(APPEAL.chance + 1);
      if (appeal > bestAppeal) [best, bestAppeal] = [item, appeal];
    }
    return best;
  }

  return (random) => {
    const dice = diceFrom(random);
    start();
    while (free.length > 0 && held < trayCapacity) {
      for (const item of cheapestDig(dice) ?? [mostPromising(dice)]) pick(item);
    }
    return { won: free.length + held === 0, line };
  };
}
