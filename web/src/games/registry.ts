import { ballSort } from "./ball-sort/entry.tsx";
import { freeCell } from "./freecell/entry.tsx";
import { klondike } from "./klondike/entry.tsx";
import { pickAndMatch } from "./pick-and-match/entry.tsx";
import { spider } from "./spider/entry.tsx";
import type { GameEntry } from "./table.ts";

/** The one place where the site names games, in the order in which it offers them. */
export const GAMES = [
  klondike,
  ballSort,
  pickAndMatch,
  freeCell,
  spider,
] as readonly object[] as readonly GameEntry[];

/** An entry is only ever handed its own game's views and actions, so callers need not know their types. */
export function findGame(name: string): GameEntry | undefined {
  return GAMES.find((game) => game.name === name);
}
