import type { Games } from "fairdeal-client";
import type { JSX } from "preact";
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
  title: "Ball Sort",
  tagline: "One colour to a tube, in as few moves as you can.",
  backdrop: "radial-gradient(120% 100% at 50% 25%, #2b3a78, #171d45 60%, #0e122c)",
  rules: [
    "Sort the balls until every tube is empty, or full of one colour.",
    "The top ball of a tube can go onto its own colour where there is room, or into an empty tube.",
    "A ball with a question mark shows its colour once it comes to the top.",
    "Tap a tube and then another, or drag the ball across.",
  ],
  keys: [
    ["1 to 9, 0", "Choose that tube"],
    ["Esc", "Put the ball back"],
  ],
  boosters: { extraTube: { icon: "tube" } },
  Cover,
  Table: BallSortTable,
  describe: ({ from, to }, { tubes }) =>
    `Move the ${tubes[from]?.at(-1)} ball from tube ${from + 1} to tube ${to + 1}`,
  isStuck: (view) => view.stuck,
};
