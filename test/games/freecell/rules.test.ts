import { expect, test } from "@jest/globals";
import { freeCell } from "../../../shared/games/freecell/game.ts";

const RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H".split(" ");
const column = (col) => ({ zone: "tableau", col });

test.each([
  [0, 0, 1],
  [4, 0, 5],
  [0, 2, 4],
  [2, 1, 6],
  [4, 1, 10],
])(
  "with %i free cells and %i other empty columns, a run of %i moves and no longer one",
  (cells, spare, most) => {
    const tableau = [RUN, [], ...Array(spare).fill([])];
    const position = freeCell.pgs.initialState.parse({ tableau, cells: Array(cells).fill(null) });
    const move = (count) =>
      freeCell.reduce(position, { type: "move", from: column(0), to: column(1), count });
    expect(move(most).position.tableau[1]).toEqual(RUN.slice(-most));
    expect(move(most + 1).code).toBe("move.run_too_long");
  },
);

test.each([
  [column(0), column(2), 1, "move.no_such_pile"],
  [{ zone: "cell", col: -1 }, column(1), 1, "move.no_such_pile"],
  [column(0), column(0), 1, "move.same_pile"],
  [column(1), column(0), 1, "move.empty_source"],
  [column(0), column(1), 0, "move.bad_count"],
  [column(0), column(1), 2, "move.bad_count"],
  [column(0), { zone: "foundation", col: 1 }, 1, "move.foundation_mismatch"],
])("a move from %j to %j of %i is refused with %s", (from, to, count, code) => {
  const position = freeCell.pgs.initialState.parse({ tableau: [["AS"], []] });
  expect(freeCell.reduce(position, { type: "move", from, to, count })).toEqual({ ok: false, code });
});

test("full cells are no deadlock while a card can move", () => {
  const position = freeCell.pgs.initialState.parse({ tableau: [["AS", "5H"]], cells: ["4C"] });
  expect(freeCell.outcome(position)).toBeNull();
});
