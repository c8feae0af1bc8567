import type { JSX } from "preact";
import type { GameEntry } from "../games/table.ts";
import "./parts.css";

/** A game's cover, small. It is blank for a game that the site has no table for. */
export function Thumbnail({ game }: { game: GameEntry | undefined }): JSX.Element {
  return (
    <div class="thumbnail" style={{ background: game?.backdrop }} aria-hidden="true">
      {game && <game.Cover />}
    </div>
  );
}
