import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { centerOf, distance, least, styleOf } from "./geometry.ts";
import type { Box, Point } from "./geometry.ts";
import { useKeys } from "./keys.ts";

/** A part of the table that takes input. Pieces take none, so one in flight is never in the way. */
export interface Target {
  readonly id: string;
  /** All that a player who cannot see it needs to know. */
  readonly label: string;
  readonly box: Box;
  readonly z?: number;
  /** A key that presses it. */
  readonly key?: string | undefined;
  readonly selected?: boolean;
  /** It can be tapped, to learn why not, but the arrow keys pass it by. */
  readonly blocked?: boolean;
}

export interface Drag {
  readonly id: string;
  readonly start: Point;
  readonly by: Point;
  /** The farthest that it has been from its start, which tells a piece put back from a tap that slid. */
  readonly farthest: number;
}

export interface Input {
  /** The point is null for the keyboard. `doubled` marks the second half of a double click or tap. */
  press(id: string, point: Point | null, doubled?: boolean): void;
  /** Null once the pointer lets go. */
  drag(drag: Drag | null): void;
  drop(drag: Drag): void;
  /** Has the first say on each key, and returns true for one that it used. */
  key?(key: string, focused: string | undefined): boolean;
}

interface StageProps {
  /** In reading order. */
  targets: readonly Target[];
  /** Null when read-only. */
  input: Input | null;
  announcement: string;
  children: ComponentChildren;
}

interface Contact {
  pointerId: number;
  readonly id: string;
  readonly start: Point;
  readonly at: number;
  readonly byMouse: boolean;
  /** Whether it came close behind a single tap. A mouse's clicks are counted by the system. */
  readonly secondTap: boolean;
  farthest: number;
}

/** A finger that wobbles less than this is tapping. */
const DRAG_FROM_PX = 9;
const DOUBLE_TAP = { withinMs: 400, withinPx: 20 };

/** Draws the pieces, and turns taps, drags and keys on the targets into one kind of input. */
export function Stage({ targets, input, announcement, children }: StageProps): JSX.Element {
  const layer = useRef<HTMLDivElement>(null);
  const contact = useRef<Contact>(undefined);
  const [visited, setVisited] = useState<Target>();
  const open = targets.filter((target) => !target.blocked);
  const current =
    open.find(({ id }) => id === visited?.id) ??
    least(open, ({ box }) => (visited ? distance(box, visited.box) : 0));

  const hasFocus = (): boolean => layer.current?.contains(document.activeElement) ?? false;
  const focus = (target: Target | undefined): void =>
    (layer.current!.children[targets.indexOf(target!)] as HTMLElement | undefined)?.focus({
      preventScroll: true,
    });

  // When the focused target leaves the table, its nearest neighbour takes over.
  const hadFocus = hasFocus();
  useLayoutEffect(() => {
    if (hadFocus && !hasFocus()) focus(current);
  });

  useKeys(
    input &&
      ((key) => {
        if (input.key?.(key, hasFocus() ? current?.id : undefined)) return true;
        const named = open.find((target) => target.key === key);
        if (named) input.press(named.id, null);
        else if (!key.startsWith("Arrow")) return false;
        focus(named ?? (hasFocus() && current ? neighbor(open, current, key) : current));
        return true;
      }),
  );

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = layer.current!.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function dragOf(event: PointerEvent): Drag | null {
    const held = contact.current;
    if (held?.pointerId !== event.pointerId) return null;
    const point = pointOf(event);
    held.farthest = Math.max(held.farthest, distance(point, held.start));
    const by = { x: point.x - held.start.x, y: point.y - held.start.y };
    return isTap(held) ? null : { id: held.id, start: held.start, by, farthest: held.farthest };
  }

  function onPointerDown(event: PointerEvent, id: string): void {
    if (!event.isPrimary || event.button !== 0) return;
    const [start, at] = [pointOf(event), event.timeStamp];
    contact.current = {
      pointerId: event.pointerId,
      id,
      start,
      at,
      byMouse: event.pointerType === "mouse",
      secondTap: isSecondTap(contact.current, start, at),
      farthest: 0,
    };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: PointerEvent): void {
    const drag = event.buttons === 0 ? null : dragOf(event);
    if (drag) input?.drag(drag);
  }

  function onPointerUp(event: PointerEvent): void {
    const drag = dragOf(event);
    if (drag) input?.drop(drag);
  }

  function onLostPointerCapture(): void {
    // The click that follows a drag still has to know that there was one.
    if (contact.current) contact.current.pointerId = NaN;
    input?.drag(null);
  }

  function onClick(event: MouseEvent, id: string): void {
    const held = contact.current;
    if (event.detail === 0 || held === undefined) input?.press(id, null);
    else if (isTap(held))
      input?.press(id, pointOf(event), held.byMouse ? event.detail === 2 : held.secondTap);
  }

  return (
    <>
      <div class="pieces" aria-hidden="true">
        {children}
      </div>
      <div
        ref={layer}
        class={`targets${input ? "" : " read-only"}`}
        {...{ onPointerMove, onPointerUp, onLostPointerCapture }}
      >
        {targets.map((target) => (
          <button
            key={target.id}
            data-target={target.id}
            style={{ ...styleOf(target.box), zIndex: target.z }}
            tabIndex={input && target === current ? 0 : -1}
            aria-label={target.label}
            aria-pressed={target.selected}
            aria-disabled={!input || target.blocked}
            aria-keyshortcuts={target.key}
            onFocus={() => setVisited(target)}
            onPointerDown={(event) => onPointerDown(event, target.id)}
            onClick={(event) => onClick(event, target.id)}
          />
        ))}
      </div>
      <p class="visually-hidden" role="status">
        {announcement}
      </p>
    </>
  );
}

function isTap({ farthest }: Contact): boolean {
  return farthest < DRAG_FROM_PX;
}

function isSecondTap(first: Contact | undefined, start: Point, at: number): boolean {
  if (first === undefined || !isTap(first) || first.secondTap) return false;
  return at - first.at < DOUBLE_TAP.withinMs && distance(first.start, start) < DOUBLE_TAP.withinPx;
}

/** Left and right go through every target in turn. Up and down go to the nearest one that way. */
function neighbor(targets: readonly Target[], from: Target, key: string): Target | undefined {
  const way = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    return targets.at((targets.indexOf(from) + way) % targets.length);
  }
  return least(targets, ({ box }) => {
    const ahead = (box.y - from.box.y) * way;
    return ahead > from.box.width / 4
      ? ahead + 2 * Math.abs(centerOf(box).x - centerOf(from.box).x)
      : Infinity;
  });
}
