import { ballSort } from "./ball-sort/entry.tsx";
import { freeCell } from "./freecell/entry.tsx";
import { klondike } from "./klondike/entry.tsx";
import { loadOwnEntry, ownEntry } from "./own/entry.tsx";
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

const builtIn = new Map<string, GameEntry>(GAMES.map((game) => [game.name, game]));
const loading = new Map<string, Promise<GameEntry>>();

/** An entry is only ever handed its own game's views and actions, so callers need not know their types. */
export async function loadEntry(name: string): Promise<GameEntry> {
  if (!builtIn.has(name) && !loading.has(name)) loading.set(name, loadOwnEntry(name));
  return builtIn.get(name) ?? loading.get(name)!;
}

/** At once, and so without a studio's table. */
export function entryOf(name: string): GameEntry {
  return builtIn.get(name) ?? ownEntry(name);
}
