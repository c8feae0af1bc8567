import type { Games } from "fairdeal-client";
import type { JSX } from "preact";
import { t } from "../../language/text.ts";
import { colorName } from "../looks.ts";
import type { GameEntry } from "../table.ts";
import { Ball } from "./ball.tsx";
import { BallSortTable } from "./table.tsx";
import "./ball-sort.css";

const COVER_TUBES = [
  ["blue", "red", "yellow", "green"],
  ["yellow", "green", "blue"],
  ["purple", "purple", "purple", "purple"],
  ["red", "red"],
  ["green", "blue", "yellow"],
];

function Cover(): JSX.Element {
  return (
    <div class="cover">
      {COVER_TUBES.map((tube) => (
        <div class="glass cover-tube">
          {tube.map((color) => (
            <Ball color={color} />
          ))}
        </div>
      ))}
    </div>
  );
}

export const ballSort: GameEntry<Games["ball-sort"]> = {
  name: "ball-sort",
  title: t("Ball Sort"),
  tagline: t("One colour to a tube, in as few moves as you can."),
  backdrop: "radial-gradient(120% 100% at 50% 25%, #2b3a78, #171d45 60%, #0e122c)",
  rules: [
    t("Sort the balls until every tube is empty, or full of one colour."),
    t("The top ball of a tube can go onto its own colour where there is room, or into an empty tube."),
    t("A ball with a question mark shows its colour once it comes to the top."),
    t("Tap a tube and then another, or drag the ball across."),
  ],
  keys: [
    [t("1 to 9, 0"), t("Choose that tube")],
    ["Esc", t("Put the ball back")],
  ],
  boosters: { extraTube: { icon: "tube" } },
  Cover,
  Table: BallSortTable,
  describe: ({ from, to }, { tubes }) =>
    t("Move the {color} ball from tube {from} to tube {to}", {
      color: colorName(tubes[from]?.at(-1)),
      from: from + 1,
      to: to + 1,
    }),
  isStuck: (view) => view.stuck,
};
