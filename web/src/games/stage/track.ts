import { useRef } from "preact/hooks";

/** Pieces by face, bottom first. Null is a face that the player does not know. */
type Faces = readonly (string | null)[];

export interface Tracked {
  readonly piles: readonly Faces[];
  /** A lasting number for each piece, in the shape of `piles`. */
  readonly ids: readonly (readonly number[])[];
  /** The pieces that the latest move brought to a new pile, and the piles that it touched. */
  readonly moved: ReadonlySet<number>;
  readonly touched: readonly number[];
  readonly nextId: number;
}

export const UNTRACKED: Tracked = { piles: [], ids: [], moved: new Set(), touched: [], nextId: 0 };

/**
 * Works out which piece went where, since a view holds only faces, which may repeat or be unknown.
 * A pile keeps the pieces at its bottom that can still be the same. The rest are paired by face,
 * and failing that from the top down, which is the order of drawing and of turning a pile over.
 */
export function track(before: Tracked, piles: readonly Faces[]): Tracked {
  const kept = piles.map((pile, at) => {
    const old = before.piles[at] ?? [];
    const differs = pile.findIndex((face, index) => index >= old.length || !mayBeSame(face, old[index]!));
    return differs === -1 ? pile.length : differs;
  });
  const loose = before.piles.flatMap((pile, at) =>
    pile.map((face, index) => ({ face, id: before.ids[at]![index]! })).slice(kept[at] ?? 0),
  );
  const moved = new Set(loose.map(({ id }) => id));
  const take = (index: number): number | undefined => (index < 0 ? undefined : loose.splice(index, 1)[0]!.id);
  const byFace = piles.map((pile, at) =>
    pile.map((face, index) =>
      index < kept[at]!
        ? before.ids[at]![index]
        : take(loose.findIndex((piece) => face !== null && piece.face === face)),
    ),
  );
  let { nextId } = before;
  const ids = byFace.map((pile) => pile.map((id) => id ?? take(loose.length - 1) ?? nextId++));
  if (moved.size === 0) return { ...before, piles, ids, nextId };
  const touched = [...piles.keys()].filter((at) => String(ids[at]) !== String(before.ids[at]));
  return { piles, ids, moved, touched, nextId };
}

function mayBeSame(a: string | null, b: string | null): boolean {
  return a === b || a === null || b === null;
}

export function useTracked(piles: readonly Faces[]): Tracked {
  const tracked = useRef(UNTRACKED);
  return (tracked.current = track(tracked.current, piles));
}
