import type { Solver } from "../../contract/solver.ts";
import { diceFrom } from "../../search/dice.ts";
import { pickAndMatch } from "./game.ts";
import { MATCH_SIZE } from "./rules.ts";
import type { PickAndMatch } from "./rules.ts";
import { pack, toActions } from "./solver/packed.ts";
import { Player } from "./solver/player.ts";
import { search } from "./solver/search.ts";

export const solver: Solver<PickAndMatch> = {
  game: pickAndMatch,
  solve(position, budget) {
    if (pickAndMatch.outcome(position)?.outcome === "lost") return { verdict: "unwinnable" };
    const packed = pack(position);
    return packed === null ? { verdict: "unknown" } : search(packed, budget);
  },
  simulate(position, random) {
    const packed = pack(position);
    if (packed === null) return [];
    const player = new Player(packed, diceFrom(random));
    player.play();
    return toActions(packed, player.line());
  },
  seat(position, random) {
    const packed = pack(position);
    if (packed === null) return { wins: () => false, prove: () => null };
    const player = new Player(packed, diceFrom(random));
    return {
      wins: () => player.play(),
      prove() {
        const line = player.play() ? player.line() : null;
        return line && (() => toActions(packed, line));
      },
    };
  },
  // A grade's standard error is 7 points or less, and down to half that near the ranked band.
  trial: { screeningGames: 48, gradingGames: 48, rankedMargin: 0.1, rankedGames: 192 },
  costs({ items, tray, secret, itemCount }) {
    const kinds = new Set(
      [...items, ...tray, ...(secret ?? [])].flatMap(({ color, shape }) =>
        color === null ? [] : `${color} ${shape}`,
      ),
    );
    // Where kinds repeat, each match is a choice among their items.
    const choice = kinds.size * MATCH_SIZE < items.length ? itemCount / 6 : 1;
    return { deal: itemCount ** 2 / 25, game: (choice * itemCount) / 10, search: 3 * choice * itemCount };
  },
};
