import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/text.ts";
import type { Size } from "./stage/geometry.ts";
import { TableSize } from "./stage/piece.tsx";
import type { GameEntry, TableProps } from "./table.ts";
import "./stage/stage.css";

/** A game's table, filling a parent that has a height of its own. Give that parent `game.backdrop`. */
export function GameTable({ game, ...props }: TableProps & { game: GameEntry }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry!.contentRect));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} class="game-table" role="group" aria-label={t("{title} table", { title: game.title })}>
      {size && (
        <TableSize.Provider value={size}>
          <game.Table {...props} size={size} />
        </TableSize.Provider>
      )}
    </div>
  );
}
