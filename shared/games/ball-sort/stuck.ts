import { afterMove, isSorted, legalMoves, rackKey, hasMove, openTubes } from "./tubes.ts";
import type { Rack } from "./tubes.ts";

/** Bounds the work per action, in pairs of tubes looked at. A dead end in real play has a handful of positions. */
const MAX_WORK = 16_384;

/**
 * Whether other tubes have room for all the like balls on top of a tube, which would bare another colour or a hidden
 * ball. No move takes that back.
 */
function canBare({ tubes, capacity }: Rack, from: number, open: readonly number[]): boolean {
  const source = tubes[from]!;
  const color = source.at(-1) ?? null;
  if (color === null) return false;
  let room = 0;
  for (const to of open) {
    const target = tubes[to]!;
    if (to !== from && (target.length === 0 || target.at(-1) === color)) room += capacity - target.length;
  }
  return room > 0 && source.slice(-room - 1).some((ball) => ball !== color);
}

function offersProgress(rack: Rack): boolean {
  const open = openTubes(rack);
  return isSorted(rack) || rack.tubes.some((_, from) => canBare(rack, from, open));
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
