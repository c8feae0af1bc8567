import { isPure } from "./tubes.ts";
import type { OpenTube, Rack, Tube } from "./tubes.ts";

/** A hidden ball has never moved, so it is the one that was dealt to its place. */
export function faceUp(tube: Tube, dealt: OpenTube | undefined): OpenTube {
  return tube.map((ball, height) => ball ?? dealt![height]!);
}

export function uncovered(position: Rack & { readonly secret: readonly OpenTube[] | null }): Rack<OpenTube> {
  const { tubes, capacity, skipPureTubeToEmpty, secret } = position;
  return { tubes: tubes.map((tube, place) => faceUp(tube, secret?.[place])), capacity, skipPureTubeToEmpty };
}

/** As it is dealt: only the top ball shows, unless the tube is full of one colour. */
export function faceDown(tube: OpenTube, capacity: number): Tube {
  if (tube.length === capacity && isPure(tube)) return tube;
  return tube.map((ball, height) => (height === tube.length - 1 ? ball : null));
}

/** Whether it has hidden balls, and would be complete if they were all of the top ball's colour. */
export function mayBeComplete(tube: Tube, capacity: number): boolean {
  return (
    tube.length === capacity &&
    tube[0] === null &&
    tube.every((ball) => ball === null || ball === tube.at(-1))
  );
}

interface Settings {
  readonly skipPureTubeToEmpty: boolean;
  readonly hidden?: boolean | undefined;
}

/** Refusing a move from a tube of one colour would tell what the tube hides. `hidden` is kept only if it is on. */
export function reconcileHidden<Given extends Settings>(settings: Given): Given {
  const { hidden, ...rest } = settings;
  return hidden ? { ...settings, skipPureTubeToEmpty: false } : (rest as Given);
}
