/** About twice what a phone's screen can show. The solver keeps a set of tubes in 32 bits. */
export const MAX_TUBES = 32;

/** Colour names, bottom first. Null is a hidden ball. In a prediction, one on top is face up but not yet named. */
export type Tube = readonly (string | null)[];

/** A tube whose every ball is known. */
export type OpenTube = readonly string[];

/** All that decides which moves are legal. */
export interface Rack<Content extends Tube = Tube> {
  readonly tubes: readonly Content[];
  readonly capacity: number;
  /** Forbids moving a ball from a tube of one colour into an empty tube. */
  readonly skipPureTubeToEmpty: boolean;
}

export interface Move {
  readonly type: "move";
  readonly from: number;
  readonly to: number;
}

/** Whether it is seen to hold one colour. */
export function isPure(tube: Tube): boolean {
  return tube[0] !== null && tube.every((color) => color === tube[0]);
}

/** The code that a move is refused with, or null if it is legal. */
export function moveFault(rack: Rack, from: number, to: number): string | null {
  const source = rack.tubes[from];
  const target = rack.tubes[to];
  if (source === undefined || target === undefined) return "move.no_such_tube";
  if (from === to) return "move.same_tube";
  if (source.length === 0) return "move.tube_empty";
  if (source.at(-1) === null) return "move.face_down";
  if (target.length >= rack.capacity) return "move.tube_full";
  if (target.length === 0) return rack.skipPureTubeToEmpty && isPure(source) ? "move.pure_to_empty" : null;
  return source.at(-1) === target.at(-1) ? null : "move.wrong_color";
}

/** The places of the tubes that are not full. They are few, so a search for moves starts from them. */
export function openTubes({ tubes, capacity }: Rack): number[] {
  const open: number[] = [];
  for (let to = 0; to < tubes.length; to++) if (tubes[to]!.length < capacity) open.push(to);
  return open;
}

export function hasMove(rack: Rack): boolean {
  return openTubes(rack).some((to) => rack.tubes.some((_, from) => moveFault(rack, from, to) === null));
}

export function legalMoves(rack: Rack): Move[] {
  const moves: Move[] = [];
  const open = openTubes(rack);
  for (let from = 0; from < rack.tubes.length; from++) {
    for (const to of open) if (moveFault(rack, from, to) === null) moves.push({ type: "move", from, to });
  }
  return moves;
}

/** The tubes after a legal move. */
export function afterMove(tubes: readonly Tube[], from: number, to: number): Tube[] {
  const source = tubes[from]!;
  const next = [...tubes];
  next[from] = source.slice(0, -1);
  next[to] = [...tubes[to]!, source.at(-1)!];
  return next;
}

export function isSorted({ tubes, capacity }: Rack): boolean {
  return tubes.every((tube) => tube.length === 0 || (tube.length === capacity && isPure(tube)));
}

/** The same for racks that differ only in the order of their tubes. */
export function rackKey(tubes: readonly Tube[]): string {
  return tubes
    .map((tube) => JSON.stringify(tube))
    .sort()
    .join();
}
