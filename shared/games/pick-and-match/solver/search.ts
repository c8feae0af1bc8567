import type { Budget, Solution } from "../../../contract/solver.ts";
import { MATCH_SIZE } from "../rules.ts";
import type { PickAndMatchAction } from "../rules.ts";
import { addAll, countExcept, emptySet, listExcept, toActions } from "./packed.ts";
import type { ItemSet, Packed } from "./packed.ts";

const NODES_PER_CLOCK_READ = 256;
/** A short string and its slot in a Set, while the Set doubles. */
const BYTES_PER_DEAD_END = 160;
/** Half of what a Set can hold. */
const MAX_DEAD_ENDS = 2 ** 23;

/**
 * Searches the order in which kinds are matched, not single picks. Two facts make that exact:
 *
 * - A pick that the next match does not need can wait, since it only takes up a slot until then.
 * - A match that leaves the tray no fuller can be made at once. Whatever is matched later, the items
 *   dug up for it can only become fewer, so it never leaves a later tray fuller either.
 */
export function search(packed: Packed, budget: Budget): Solution<PickAndMatchAction> {
  const { items, digOfKind, trayCapacity } = packed;
  const kindCount = digOfKind.length;
  const pickedAt = Array.from({ length: kindCount + 1 }, () => emptySet(items.length));
  const matched = new Uint16Array(Math.ceil(kindCount / 16));
  const deadEnds = new Set<string>();
  const maxDeadEnds = Math.min(MAX_DEAD_ENDS, budget.maxBytes / BYTES_PER_DEAD_END);
  let nodes = 0;
  let spent = false;

  /** The kinds worth matching next, with the picks that each takes, cheapest first. */
  function choices(picked: ItemSet, held: number): { kind: number; picks: number }[] {
    const found = [];
    for (let kind = 0; kind < kindCount; kind++) {
      if ((matched[kind >> 4]! >> (kind & 15)) & 1) continue;
      const picks = countExcept(digOfKind[kind]!, picked);
      if (held + picks > trayCapacity) continue;
      if (picks <= MATCH_SIZE) return [{ kind, picks }];
      found.push({ kind, picks });
    }
    return found.sort((a, b) => a.picks - b.picks);
  }

  function wins(depth: number, held: number): boolean {
    if (depth === kindCount) return true;
    spent ||= nodes++ % NODES_PER_CLOCK_READ === 0 && budget.expired();
    const key = String.fromCharCode(...matched);
    if (spent || deadEnds.has(key)) return false;
    const next = pickedAt[depth + 1]!;
    for (const { kind, picks } of choices(pickedAt[depth]!, held)) {
      next.fill(0);
      addAll(next, pickedAt[depth]!);
      addAll(next, digOfKind[kind]!);
      matched[kind >> 4]! ^= 1 << (kind & 15);
      if (wins(depth + 1, held + picks - MATCH_SIZE)) return true;
      matched[kind >> 4]! ^= 1 << (kind & 15);
    }
    // With its table full the search is slower, but still exact.
    if (deadEnds.size < maxDeadEnds) deadEnds.add(key);
    return false;
  }

  if (!wins(0, packed.trayKinds.length)) return { verdict: spent ? "unknown" : "unwinnable" };
  const line = pickedAt.slice(1).flatMap((picked, depth) => listExcept(picked, pickedAt[depth]!));
  // Every win picks each item once, so all are equally short.
  return { verdict: "winnable", actions: toActions(packed, line), shortest: true };
}
