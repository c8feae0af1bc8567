import { afterMove, coversOtherColor, isSorted, legalMoves, rackKey, hasMove } from "./tubes.ts";
import type { Rack } from "./tubes.ts";

/** Bounds the work per action, in pairs of tubes looked at. A dead end in real play has a handful of positions. */
const MAX_WORK = 16_384;

function offersProgress(rack: Rack): boolean {
  return isSorted(rack) || hasMove(rack, coversOtherColor);
}

/**
 * Whether moves remain, yet no series of them wins or lifts a ball off another colour. A rack with
 * too many positions to look at is not called stuck, so the answer `true` is always a proof.
 */
export function isStuck(start: Rack): boolean {
  if (offersProgress(start)) return false;
  if (!hasMove(start)) return false;
  const seen = new Set([rackKey(start.tubes)]);
  const pending = [start];
  let work = 0;
  for (const rack of pending) {
    for (const { from, to } of legalMoves(rack)) {
      work += rack.tubes.length ** 2;
      if (work > MAX_WORK) return false;
      const next = { ...rack, tubes: afterMove(rack.tubes, from, to) };
      if (offersProgress(next)) return false;
      const key = rackKey(next.tubes);
      if (seen.has(key)) continue;
      seen.add(key);
      pending.push(next);
    }
  }
  return true;
}
