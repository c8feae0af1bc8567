import { lowest } from "../../../search/bits.ts";
import type { Dice } from "../../../search/dice.ts";
import { seenThrough } from "../geometry.ts";
import { MATCH_SIZE } from "../rules.ts";
import { add, countExcept, emptySet, has, withNearest } from "./packed.ts";
import type { ItemSet, Packed } from "./packed.ts";

/** Each pick that a triple takes adds one chance in this many that the player overlooks it for a turn. */
const OVERLOOK_ODDS = 16;
/** In picks: how far the player may misjudge which triple is the cheapest to dig out. */
const DIG_BLUR = 2;
/** What draws the player to a single pick when no triple is in reach, and the chance mixed into that. */
const APPEAL = { alikeInTray: 4, alikeInSight: 3, reveal: 2, chance: 5 };
const NONE = -1;
const { min } = Math;

/** For each item, those that show when it is picked. All that lies under it is still there then, so this is fixed. */
function itemsShown({ items, beneath }: Packed): (readonly number[])[] {
  return beneath.map((blocked, item) => {
    // Items of one layer do not hide each other.
    if (blocked.length === 0 || items[blocked[0]!]!.layer === items[blocked.at(-1)!]!.layer) return blocked;
    const seen = seenThrough(
      items[item]!,
      blocked.map((lower) => items[lower]!),
    );
    return blocked.filter((lower) => seen.includes(items[lower]!));
  });
}

/**
 * A simulated player for one position. It digs out the cheapest triple that it can see and has room for,
 * and otherwise takes a promising item. It reads an item's kind only once it has sighted the item,
 * and walks items rather than kinds, since even the numbering of kinds depends on hidden ones.
 */
export class Player {
  private readonly packed: Packed;
  private readonly dice: Dice;
  private readonly shows: readonly (readonly number[])[];
  /** By item: how many of those that show it are still there. Any other blocker lies on one of these. */
  private readonly blockers: number[];
  private readonly blockersAtStart: number[];
  /** By item: 1 until it has been seen. */
  private readonly unseen: number[];
  private readonly inTray: number[];
  /** By kind: how many have been seen and are not yet matched. */
  private readonly seenOfKind: number[];
  private readonly picked: ItemSet;
  private held = 0;
  // Three lists that are used again in every game, each with its length beside it.
  private readonly picks: number[] = [];
  private pickCount = 0;
  /** In the order in which they came free. Some may have been picked since. */
  private readonly free: number[] = [];
  private freeCount = 0;
  /** Kinds of which three or more have been seen and are not yet matched, in the order of their sighting. */
  private readonly triples: number[] = [];
  private tripleCount = 0;

  constructor(packed: Packed, dice: Dice) {
    const { items, digOfKind } = packed;
    this.packed = packed;
    this.dice = dice;
    this.shows = itemsShown(packed);
    this.blockersAtStart = items.map(() => 0);
    for (const shown of this.shows) for (const lower of shown) this.blockersAtStart[lower]!++;
    this.blockers = items.map(() => 0);
    this.unseen = items.map(() => 0);
    this.inTray = digOfKind.map(() => 0);
    this.seenOfKind = digOfKind.map(() => 0);
    this.picked = emptySet(items.length);
  }

  /** Plays one game from the start, and tells whether it was won. */
  play(): boolean {
    const { items, trayCapacity } = this.packed;
    this.start();
    while (this.pickCount < items.length && this.held < trayCapacity) {
      const dig = this.cheapestTriple();
      if (dig === null) this.pick(this.mostPromising());
      else this.dig(dig);
    }
    return this.pickCount === items.length && this.held === 0;
  }

  /** The picks of the last game. */
  line(): number[] {
    return this.picks.slice(0, this.pickCount);
  }

  private start(): void {
    const { packed, blockers, blockersAtStart, unseen, inTray, seenOfKind, picked } = this;
    const { items, trayKinds } = packed;
    for (let word = 0; word < picked.length; word++) picked[word] = 0;
    for (let kind = 0; kind < inTray.length; kind++) inTray[kind] = seenOfKind[kind] = 0;
    for (const kind of trayKinds) seenOfKind[kind] = ++inTray[kind]!;
    this.held = trayKinds.length;
    this.pickCount = this.freeCount = this.tripleCount = 0;
    for (let item = 0; item < items.length; item++) {
      blockers[item] = blockersAtStart[item]!;
      if (blockers[item] === 0) this.free[this.freeCount++] = item;
      unseen[item] = 1;
      if (items[item]!.color !== null) this.sight(item);
    }
  }

  private sight(item: number): void {
    const kind = this.packed.kindOf[item]!;
    this.unseen[item] = 0;
    if (++this.seenOfKind[kind]! === MATCH_SIZE) this.triples[this.tripleCount++] = kind;
  }

  private pick(item: number): void {
    const { blockers, unseen } = this;
    const kind = this.packed.kindOf[item]!;
    this.picks[this.pickCount++] = item;
    add(this.picked, item);
    blockers[item] = NONE;
    this.held++;
    if (++this.inTray[kind]! === MATCH_SIZE) this.match(kind);
    const shown = this.shows[item]!;
    for (let at = 0; at < shown.length; at++) {
      const lower = shown[at]!;
      if (unseen[lower] === 1) this.sight(lower);
      if (--blockers[lower]! === 0) this.free[this.freeCount++] = lower;
    }
  }

  private match(kind: number): void {
    const { triples } = this;
    this.held -= MATCH_SIZE;
    this.inTray[kind] = 0;
    if ((this.seenOfKind[kind]! -= MATCH_SIZE) >= MATCH_SIZE) return;
    let at = 0;
    while (triples[at] !== kind) at++;
    for (this.tripleCount--; at < this.tripleCount; at++) triples[at] = triples[at + 1]!;
  }

  /** Picks what is left of a set, in rising order, which is an order in which they come free. */
  private dig(set: ItemSet): void {
    for (let word = 0; word < set.length; word++) {
      for (let bits = set[word]! & ~this.picked[word]!; bits !== 0; bits &= bits - 1) {
        this.pick(word * 32 + lowest(bits));
      }
    }
  }

  /** All that must be picked to match a kind of which three have been seen. It counts only items in sight. */
  private digFor(kind: number): ItemSet {
    const { packed, picked, unseen } = this;
    const items = packed.itemsOfKind[kind]!;
    if (items.length <= MATCH_SIZE) return packed.digOfKind[kind]!;
    const inSight = items.filter((item) => unseen[item] === 0 && !has(picked, item));
    return withNearest(packed, picked, inSight, MATCH_SIZE - this.inTray[kind]!);
  }

  private cheapestTriple(): ItemSet | null {
    const { dice, triples, picked } = this;
    const { trayCapacity } = this.packed;
    let best: ItemSet | null = null;
    let bestCost = NONE;
    for (let at = 0; at < this.tripleCount; at++) {
      const dig = this.digFor(triples[at]!);
      const picks = countExcept(dig, picked);
      if (this.held + picks > trayCapacity || dice.roll(OVERLOOK_ODDS) < picks) continue;
      if (picks <= MATCH_SIZE) return dig;
      const cost = picks + dice.roll(DIG_BLUR + 1);
      if (best !== null && cost >= bestCost) continue;
      best = dig;
      bestCost = cost;
    }
    return best;
  }

  private mostPromising(): number {
    const { free, freeCount, unseen } = this;
    let best = NONE;
    let bestAppeal = -1;
    this.freeCount = 0;
    for (let at = 0; at < freeCount; at++) {
      const item = free[at]!;
      if (this.blockers[item] === NONE) continue;
      free[this.freeCount++] = item;
      const kind = this.packed.kindOf[item]!;
      const inSight = min(MATCH_SIZE, this.seenOfKind[kind]!);
      let appeal = this.inTray[kind]! * APPEAL.alikeInTray + inSight * APPEAL.alikeInSight;
      for (const lower of this.shows[item]!) appeal += unseen[lower]! * APPEAL.reveal;
      appeal += this.dice.roll(APPEAL.chance + 1);
      if (appeal <= bestAppeal) continue;
      best = item;
      bestAppeal = appeal;
    }
    return best;
  }
}
