import { createContext } from "preact";
import type { ComponentChildren, JSX } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { distance, styleOf } from "./geometry.ts";
import type { Box, Point, Size } from "./geometry.ts";

/** When this changes, pieces go to their new places at once. */
export const TableSize = createContext<Size | null>(null);

/** Added to the layer of a piece that is carried or in flight, to put it above all that lie still. */
const AIRBORNE = 1000;
/** Short enough never to hold up a fast player, and a little longer for a longer way. */
const FLIGHT = { leastMs: 130, msPerPixel: 0.32, mostMs: 380 };
const SHAKE = [0, -7, 6, -5, 3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
const SHAKE_MS = 320;

interface PieceProps {
  box: Box;
  z: number;
  class: string;
  /** Follows the pointer, with no animation. */
  carried?: boolean | undefined;
  /** Where it flies in from when it first appears. */
  origin?: Point | undefined;
  /** The height at which it leaves and enters its holder, as a ball does a tube. */
  rim?: number | undefined;
  /** Before its next flight. */
  delayMs?: number | undefined;
  /** It shakes whenever this becomes a new object. */
  jolt?: object | undefined;
  children?: ComponentChildren;
}

/**
 * Something on the table, which flies to its box whenever that changes. Moves, undos, snap-backs
 * and jumps in a replay are therefore all animated alike, and none of them locks the input.
 */
export function Piece(props: PieceProps): JSX.Element {
  const { box, z, carried, origin, jolt } = props;
  const element = useRef<HTMLDivElement>(null);
  const size = useContext(TableSize);
  const last = useRef({ ...props, box: { ...box, ...origin }, size });
  const flight = useRef<Animation>(undefined);

  useLayoutEffect(() => {
    const before = last.current;
    last.current = { ...props, size };
    if (distance(before.box, box) < 0.5) return;
    const from = flight.current?.playState === "running" ? pointInFlight(element.current!) : before.box;
    flight.current?.cancel();
    if (carried || before.size !== size || prefersStillness()) return;
    flight.current = fly(element.current!, from, before, props);
  });

  useLayoutEffect(() => {
    if (!jolt) return;
    element.current!.animate(prefersStillness() ? { opacity: [0.5, 0.5] } : SHAKE, SHAKE_MS);
  }, [jolt]);

  return (
    <div
      ref={element}
      class={`piece ${props.class}${carried ? " carried" : ""}`}
      style={{ ...styleOf(box), zIndex: carried ? AIRBORNE + z : z }}
    >
      {props.children}
    </div>
  );
}

function fly(element: HTMLElement, from: Point, before: PieceProps, after: PieceProps): Animation {
  const path = [from, ...detour(from, before, after), after.box];
  const marks = [0];
  for (const [index, point] of path.slice(1).entries())
    marks.push(marks[index]! + distance(path[index]!, point));
  const length = marks.at(-1)! || 1;
  // A piece that only shifts within its pile stays in its layer.
  const travels = before.carried || distance(from, after.box) > after.box.width * 0.9;
  const frames: Keyframe[] = path.map(({ x, y }, index) => ({
    translate: `${x}px ${y}px`,
    offset: marks[index]! / length,
  }));
  const zIndex = travels ? AIRBORNE + after.z : after.z;
  Object.assign(frames[0]!, {
    scale: before.box.width / after.box.width,
    zIndex: after.delayMs ? before.z : zIndex,
  });
  Object.assign(frames.at(-1)!, { scale: 1, zIndex });
  // It lies in its old layer while it waits, and rises as it sets off.
  frames.splice(1, 0, { zIndex, offset: Math.min(0.001, frames[1]!.offset!) });
  return element.animate(frames, {
    duration: Math.min(FLIGHT.mostMs, FLIGHT.leastMs + length * FLIGHT.msPerPixel),
    delay: after.delayMs ?? 0,
    easing: "cubic-bezier(0.25, 0.6, 0.35, 1)",
    fill: "backwards",
  });
}

function detour(from: Point, before: PieceProps, { box, rim }: PieceProps): Point[] {
  if (rim === undefined || before.rim === undefined || (from.x === box.x && before.rim === rim)) return [];
  const exit = before.carried || from.y <= before.rim ? [] : [{ x: from.x, y: before.rim }];
  return [...exit, { x: box.x, y: rim }];
}

function pointInFlight(element: HTMLElement): Point {
  const [x = 0, y = 0] = getComputedStyle(element)
    .translate.split(" ")
    .map((part) => parseFloat(part) || 0);
  return { x, y };
}

function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** A class name, with each of the states that holds. */
export function classes(name: string, states: Readonly<Record<string, boolean | undefined>>): string {
  return [name, ...Object.keys(states).filter((state) => states[state])].join(" ");
}

/** An element that changes its place in the document restarts its animations, so pieces keep one order. */
export function inKeyOrder(pieces: readonly JSX.Element[]): JSX.Element[] {
  return pieces.toSorted((a, b) => (a.key < b.key ? -1 : 1));
}
