// A studio's own game, for `--own-games` to load.
import { solver as ballSort } from "../../shared/games/ball-sort/solver.ts";

export const solver = { ...ballSort, game: { ...ballSort.game, name: "marbles" } };
