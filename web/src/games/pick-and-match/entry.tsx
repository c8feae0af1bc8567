import type { Games } from "fairdeal-client";
import type { JSX } from "preact";
import { t } from "../../language/text.ts";
import type { GameEntry } from "../table.ts";
import { PickAndMatchTable } from "./table.tsx";
import { kindName, Tile } from "./tile.tsx";
import "./pick-and-match.css";

const COVER_LAYERS = [
  [
    "blue circle",
    "green triangle",
    "purple diamond",
    "yellow star",
    "pink square",
    "red heart",
    "blue diamond",
    "green circle",
  ],
  ["red heart", "yellow star", "red heart"],
];

function Cover(): JSX.Element {
  return (
    <div class="cover">
      {COVER_LAYERS.map((layer) => (
        <div class="cover-layer">
          {layer.map((kind) => {
            const [color, shape] = kind.split(" ");
            return <Tile color={color!} shape={shape!} />;
          })}
        </div>
      ))}
    </div>
  );
}

export const pickAndMatch: GameEntry<Games["pick-and-match"]> = {
  name: "pick-and-match",
  title: t("Pick-and-Match"),
  tagline: t("Clear the pile in threes before your tray fills up."),
  backdrop: "radial-gradient(120% 100% at 50% 25%, #7a3450, #4a1f3a 60%, #2a1226)",
  rules: [
    t(
      "Tap a tile to put it in the tray, or drag it there. A tile with another lying on it is dimmed, and cannot be taken.",
    ),
    t(
      "Three tiles of the same shape and colour vanish from the tray. The letter in a tile's corner names its colour.",
    ),
    t("Clear the board to win. You lose if the tray fills up."),
  ],
  keys: [],
  boosters: {
    shuffle: { icon: "shuffle" },
    returnTiles: { icon: "raise" },
    extraSlot: { icon: "slot" },
    revive: { icon: "heart" },
  },
  Cover,
  Table: PickAndMatchTable,
  describe: ({ itemId }, { items }) =>
    t("Take the {tile}", { tile: kindName(items.find(({ id }) => id === itemId)) }),
};
