import type { Budget, Solution } from "../../../contract/solver.ts";
import { MATCH_SIZE } from "../rules.ts";
import type { PickAndMatchAction } from "../rules.ts";
import { addAll, countExcept, emptySet, has, listExcept, toActions, withNearest } from "./packed.ts";
import type { ItemSet, Packed } from "./packed.ts";

const NODES_PER_CLOCK_READ = 256;
/** A short string and its slot in a Set, while the Set doubles. */
const BYTES_PER_DEAD_END = 160;
/** Half of what a Set can hold. */
const MAX_DEAD_ENDS = 2 ** 23;

/** The tray never holds three of a kind, so how many are left on the board says how many it holds. */
function neededOf(left: number): number {
  return left % MATCH_SIZE || MATCH_SIZE;
}

function keyOf(picked: ItemSet): string {
  let key = "";
  for (const word of picked) key += String.fromCharCode(word, word >>> 16);
  return key;
}

/**
 * Searches the order in which triples are matched, not single picks. Two facts make that exact:
 *
 * - A pick that the next match does not need can wait, since it only takes up a slot until then.
 * - A kind's last match can be made at once if it leaves the tray no fuller. Whatever is matched later,
 *   the items dug up for it can only become fewer, so it never leaves a later tray fuller either.
 *   An earlier match of a kind cannot: its items may be needed to complete other triples.
 */
export function search(packed: Packed, budget: Budget): Solution<PickAndMatchAction> {
  const { items, kindOf, digOf, itemsOfKind, digOfKind, trayCapacity } = packed;
  /** By kind: how many are on the board. */
  const left = itemsOfKind.map(({ length }) => length);
  const line: number[] = [];
  const deadEnds = new Set<string>();
  const maxDeadEnds = Math.min(MAX_DEAD_ENDS, budget.maxBytes / BYTES_PER_DEAD_END);
  let nodes = 0;
  let spent = false;

  function isSpent(): boolean {
    return (spent ||= nodes++ % NODES_PER_CLOCK_READ === 0 && budget.expired());
  }

  /** Every way to dig out `count` more of the candidates with `room` picks. */
  function* digs(
    dug: ItemSet,
    candidates: readonly number[],
    count: number,
    room: number,
  ): Generator<ItemSet> {
    if (count === 0) return yield dug;
    for (let at = 0; at < candidates.length && !isSpent(); at++) {
      const next = digOf[candidates[at]!]!.slice();
      const picks = countExcept(next, dug);
      addAll(next, dug);
      if (picks <= room) yield* digs(next, candidates.slice(at + 1), count - 1, room - picks);
    }
  }

  /** The digs worth trying: the nearest triple of each kind, cheapest first, and then a kind's other triples. */
  function* choices(picked: ItemSet, room: number): Generator<ItemSet> {
    const nearest: { dig: ItemSet; picks: number }[] = [];
    const repeated: { candidates: number[]; needed: number }[] = [];
    for (let kind = 0; kind < left.length; kind++) {
      if (left[kind] === 0) continue;
      const isLast = left[kind]! <= MATCH_SIZE;
      let dig = digOfKind[kind]!;
      if (!isLast) {
        const needed = neededOf(left[kind]!);
        const candidates = itemsOfKind[kind]!.filter(
          (item) => !has(picked, item) && countExcept(digOf[item]!, picked) <= room,
        );
        if (candidates.length < needed) continue;
        repeated.push({ candidates, needed });
        dig = withNearest(packed, picked, candidates, needed);
      }
      const picks = countExcept(dig, picked);
      if (picks > room) continue;
      if (isLast && picks <= MATCH_SIZE) return yield dig;
      nearest.push({ dig, picks });
    }
    for (const { dig } of nearest.sort((a, b) => a.picks - b.picks)) yield dig;
    for (const { candidates, needed } of repeated) yield* digs(picked, candidates, needed, room);
  }

  function wins(picked: ItemSet, held: number): boolean {
    if (line.length === items.length) return true;
    const key = keyOf(picked);
    if (isSpent() || deadEnds.has(key)) return false;
    for (const dig of choices(picked, trayCapacity - held)) {
      const picks = listExcept(dig, picked);
      let heldAfter = held + picks.length;
      for (const item of picks) if (--left[kindOf[item]!]! % MATCH_SIZE === 0) heldAfter -= MATCH_SIZE;
      line.push(...picks);
      const next = picked.slice();
      addAll(next, dig);
      if (wins(next, heldAfter)) return true;
      line.length -= picks.length;
      for (const item of picks) left[kindOf[item]!]!++;
    }
    // With its table full the search is slower, but still exact.
    if (deadEnds.size < maxDeadEnds) deadEnds.add(key);
    return false;
  }

  if (!wins(emptySet(items.length), packed.trayKinds.length))
    return { verdict: spent ? "unknown" : "unwinnable" };
  // Every win picks each item once, so all are equally short.
  return { verdict: "winnable", actions: toActions(packed, line), shortest: true };
}
