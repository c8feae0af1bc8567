import type { Games } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatList } from "../../design/format.ts";
import { t } from "../../language/text.ts";
import { colorName } from "../looks.ts";
import { useFeedback, useUntilNextAction } from "../stage/feedback.ts";
import { mostCovered, shifted } from "../stage/geometry.ts";
import type { Box, Size } from "../stage/geometry.ts";
import { digitKey } from "../stage/keys.ts";
import { classes, inKeyOrder, Piece } from "../stage/piece.tsx";
import { Stage } from "../stage/stage.tsx";
import type { Drag, Input } from "../stage/stage.tsx";
import { useTracked } from "../stage/track.ts";
import type { TableProps } from "../table.ts";
import { Ball } from "./ball.tsx";
import { placeTubes } from "./rack.ts";

type Props = TableProps<Games["ball-sort"]>;

export function BallSortTable({
  view,
  legal,
  act,
  events,
  hint,
  onRefusal,
  size,
}: Props & { size: Size }): JSX.Element {
  const { tubes, capacity } = view;
  const places = placeTubes(tubes.length, capacity, size);
  const { ids } = useTracked(tubes);
  const feedback = useFeedback(events, narrate(events), onRefusal);
  const [selected, select] = useUntilNextAction<number>(events);
  const [drag, setDrag] = useState<Drag | null>(null);
  const source = act && (drag ? Number(drag.id) : selected);

  const movesFrom = (from: number | null): Props["legal"] => legal.filter((move) => move.from === from);
  const isDone = (tube: readonly (string | null)[]): boolean =>
    tube.length === capacity && tube.every((color) => color === tube[0]);
  const refuse = (tube: number, text: string): void => feedback.refuse(text, [`tube ${tube}`, ...ids[tube]!]);
  const shut = (tube: number): void =>
    refuse(tube, t("The ball cannot go into tube {tube}.", { tube: tube + 1 }));
  /** A dragged ball comes out of its tube to the pointer. */
  const carriedBox = ({ id, start, by }: Drag): Box => {
    const { lifted } = places[Number(id)]!;
    return shifted({ ...lifted, x: start.x - lifted.width / 2, y: start.y - lifted.height / 2 }, by);
  };

  const input: Input | null = act && {
    press(id, _point, doubled) {
      // The first click has put a ball here, and the second would lift it again.
      if (doubled && selected === null) return;
      const tube = Number(id);
      select(null);
      if (selected === tube) return feedback.say(t("Put back."));
      if (selected !== null) {
        const move = movesFrom(selected).find(({ to }) => to === tube);
        return move ? act(move) : shut(tube);
      }
      if (movesFrom(tube).length === 0)
        return refuse(tube, t("No ball can leave tube {tube}.", { tube: tube + 1 }));
      select(tube);
      feedback.say(t("Holding the {color} ball. Choose a tube.", { color: colorName(tubes[tube]!.at(-1)) }));
    },
    drag: (next) => setDrag(next && tubes[Number(next.id)]!.length > 0 ? next : null),
    drop(dropped) {
      select(null);
      const under = mostCovered(carriedBox(dropped), [...tubes.keys()], (tube) => places[tube]!.reach);
      const from = Number(dropped.id);
      const move = movesFrom(from).find(({ to }) => to === under);
      if (move) return act(move);
      // A tap that slid, and never left its tube.
      if (under === from && dropped.farthest < places[from]!.reach.width) return this.press(dropped.id, null);
      if (under !== undefined && under !== from && tubes[from]!.length > 0) shut(under);
    },
    key(key) {
      if (key === "Escape") select(null);
      return key === "Escape";
    },
  };

  const targets = tubes.map((tube, index) => ({
    id: String(index),
    label:
      tube.length === 0
        ? t("Tube {tube}: empty", { tube: index + 1 })
        : t("Tube {tube}: {colors}, from the top", {
            tube: index + 1,
            colors: formatList(tube.map(colorName).toReversed()),
          }),
    box: places[index]!.reach,
    key: digitKey(index),
    selected: index === selected,
  }));
  const balls = tubes.flatMap((tube, at) =>
    tube.map((color, level) => ({ id: ids[at]![level]!, color, at, level })),
  );
  const boosted = events.some(({ type }) => type === "boosted");
  const isShut = (tube: number): boolean =>
    source !== null && tube !== source && !movesFrom(source).some(({ to }) => to === tube);

  return (
    <Stage targets={targets} input={input} announcement={feedback.announcement}>
      {tubes.map((tube, index) => (
        <Piece
          key={`tube ${index}`}
          box={places[index]!.glass}
          z={0}
          origin={boosted ? { ...places[index]!.glass, y: -places[index]!.glass.height } : undefined}
          class={classes("tube", {
            done: isDone(tube),
            dimmed: isShut(index),
            welcoming: hint?.to === index,
            celebrating: events.some((event) => event.type === "completed" && event.tube === index),
          })}
          jolt={feedback.joltOf(`tube ${index}`)}
        >
          <div class="glass" />
          <div class="cork" />
          <span class="tube-number">{index + 1}</span>
        </Piece>
      ))}
      {inKeyOrder(
        balls.map(({ id, color, at, level }) => {
          const place = places[at]!;
          const isTop = level === tubes[at]!.length - 1;
          const held = isTop && at === source;
          return (
            <Piece
              key={id}
              box={held ? (drag ? carriedBox(drag) : place.lifted) : place.ballAt(level)}
              z={1}
              class={classes("ball-piece", { dimmed: isShut(at), hinted: isTop && hint?.from === at })}
              carried={held && drag !== null}
              rim={place.lifted.y}
              jolt={feedback.joltOf(id)}
            >
              <Ball color={color} />
            </Piece>
          );
        }),
      )}
    </Stage>
  );
}

function narrate(events: Props["events"]): string {
  return events
    .map((event) => {
      if (event.type === "moved")
        return t("{color} from tube {from} to tube {to}.", {
          color: colorName(event.color),
          from: event.from + 1,
          to: event.to + 1,
        });
      if (event.type === "boosted") return "";
      if (event.type === "revealed")
        return event.color === null ? "" : t("It was on {color}.", { color: colorName(event.color) });
      return event.type === "completed"
        ? t("Tube {tube} is complete.", { tube: event.tube + 1 })
        : t("Undone.");
    })
    .join(" ");
}
