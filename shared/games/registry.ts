import type { Game } from "../contract/game.ts";
import { ballSort } from "./ball-sort/game.ts";
import { freeCell } from "./freecell/game.ts";
import { klondike } from "./klondike/game.ts";
import { pickAndMatch } from "./pick-and-match/game.ts";
import { spider } from "./spider/game.ts";

export {
  canMoveToFoundation,
  canMoveToTableau,
  drawFromStock,
  getValidMoves,
  moveCards,
} from "./klondike/steps.ts";
export { ballSort, freeCell, klondike, pickAndMatch, spider };

export const BUILT_IN_GAMES: readonly Game[] = [ballSort, pickAndMatch, klondike, freeCell, spider];
