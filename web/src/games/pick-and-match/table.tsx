import type { Games } from "fairdeal-client";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { formatList } from "../../design/format.ts";
import { plural, t } from "../../language/text.ts";
import { useFeedback } from "../stage/feedback.ts";
import { overlap, shifted } from "../stage/geometry.ts";
import type { Size } from "../stage/geometry.ts";
import { classes, inKeyOrder, Piece } from "../stage/piece.tsx";
import { Stage } from "../stage/stage.tsx";
import type { Drag, Input } from "../stage/stage.tsx";
import type { TableProps } from "../table.ts";
import { extentWith, placeBoard } from "./board.ts";
import type { Extent, Item } from "./board.ts";
import { useMatched } from "./matched.ts";
import { kindName, Tile } from "./tile.tsx";

type Props = TableProps<Games["pick-and-match"]>;

/** Tiles in the tray lie above any pile. */
const TRAY_Z = 500;
/** The tray closes up once a match has met and begun to fade. */
const CLOSE_UP_AFTER_MS = 360;
const DEAL_MS_PER_LAYER = 70;

export function PickAndMatchTable({
  view,
  legal,
  act,
  events,
  hint,
  onRefusal,
  size,
}: Props & { size: Size }): JSX.Element {
  const { items, tray, trayCapacity } = view;
  const extent = useRef<Extent>(undefined);
  const dealing = extent.current === undefined;
  extent.current = extentWith(extent.current, view);
  const board = placeBoard(size, trayCapacity, extent.current);
  const matched = useMatched(view);
  const justMatched = events.some(({ type }) => type === "matched");
  const shuffled = events.some((event) => event.type === "boosted" && event.booster === "shuffle");
  const room = trayCapacity - tray.length;
  const trayText = plural(
    room,
    "Tray: {tiles}. {count} slot free. {left} left.",
    "Tray: {tiles}. {count} slots free. {left} left.",
    { tiles: formatList(tray.map(kindName)) || t("empty"), left: items.length },
  );
  const feedback = useFeedback(events, justMatched ? `${t("Matched.")} ${trayText}` : trayText, onRefusal);
  const [drag, setDrag] = useState<Drag | null>(null);

  const input: Input | null = act && {
    press(id, _point, doubled) {
      // The first click has taken the tile that was meant, and this one lay under it.
      if (doubled) return;
      const pick = legal.find(({ itemId }) => itemId === id);
      if (pick) act(pick);
      else feedback.refuse(room === 0 ? t("The tray is full.") : t("Another tile lies on this one."), [id]);
    },
    drag: setDrag,
    drop({ id, by, farthest }) {
      const item = items.find((each) => each.id === id);
      if (item === undefined) return;
      const box = board.boxOf(item);
      const slid = farthest < box.width / 3;
      if (slid || overlap(shifted(box, by), board.catchment) > 0) this.press(id, null);
    },
  };

  const targets = items
    .filter((item) => item.color !== null || !item.blocked)
    .toSorted((a, b) => a.row - b.row || a.col - b.col)
    .map((item) => ({
      id: item.id,
      label: formatList([kindName(item), ...(item.blocked ? [t("covered")] : []), whereIs(item)]),
      box: board.boxOf(item),
      z: board.layerOf(item),
      blocked: item.blocked,
    }));

  const onBoard = items.map((item) => {
    const carried = act !== null && drag?.id === item.id && !item.blocked;
    const hinted = hint?.itemId === item.id;
    const box = board.boxOf(item);
    return (
      <Piece
        key={item.id}
        box={carried ? shifted(box, drag.by) : box}
        z={hinted ? TRAY_Z : board.layerOf(item)}
        class={classes("tile-piece", { dimmed: item.blocked, hinted, shuffled })}
        carried={carried}
        origin={{ x: box.x, y: box.y - box.height / 2 }}
        delayMs={dealing ? board.layerOf(item) * DEAL_MS_PER_LAYER : 0}
        jolt={feedback.joltOf(item.id)}
      >
        <Tile color={item.color} shape={item.shape} />
      </Piece>
    );
  });
  const inTray = [...tray.map((item, slot) => ({ ...item, slot })), ...matched].map((item, index) => {
    const isMatched = index >= tray.length;
    return (
      <Piece
        key={item.id}
        box={board.slotAt(item.slot)}
        z={TRAY_Z}
        class={classes("tile-piece", { matched: isMatched })}
        delayMs={justMatched && !isMatched ? CLOSE_UP_AFTER_MS : 0}
      >
        <Tile color={item.color} shape={item.shape} />
      </Piece>
    );
  });

  return (
    <Stage targets={targets} input={input} announcement={feedback.announcement}>
      <Piece box={board.tray} z={0} class={classes("tray", { tight: room <= 1, upright: board.upright })}>
        {Array.from({ length: trayCapacity }, () => (
          <div class="tray-slot" />
        ))}
        {room <= 1 && <span class="tray-warning">{room === 0 ? t("Full") : t("One slot left")}</span>}
      </Piece>
      {inKeyOrder([...onBoard, ...inTray])}
    </Stage>
  );
}

function whereIs({ row, col, layer }: Item): string {
  return t("row {row}, column {col}, layer {layer}", { row: row + 1, col: col + 1, layer: layer + 1 });
}
