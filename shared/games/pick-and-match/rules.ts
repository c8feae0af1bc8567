import { refuse } from "../../contract/rules.ts";
import type {
  Booster,
  GameTypes,
  Outcome,
  Position,
  Refusal,
  Rules,
  Step,
  ViewFields,
} from "../../contract/rules.ts";
import { around, freeCells, isBlocked, seenThrough } from "./geometry.ts";
import type { Spot } from "./geometry.ts";

/** This many of a kind vanish from the tray. A deal has this many of each kind, or with `repeatKinds` any multiple. */
export const MATCH_SIZE = 3;

export interface Kind {
  readonly color: string;
  readonly shape: string;
}

/** Colour and shape are null while they are withheld, or while a prediction waits for the server. */
export interface TrayItem {
  readonly id: string;
  readonly color: string | null;
  readonly shape: string | null;
}

export interface BoardItem extends TrayItem, Spot {
  readonly blocked: boolean;
}

export interface PickAndMatchView {
  readonly rows: number;
  readonly cols: number;
  /** Those still on the board, in code-unit order of id. */
  readonly items: readonly BoardItem[];
  readonly tray: readonly TrayItem[];
  readonly trayCapacity: number;
  /** Seconds, or 0 for no limit. */
  readonly levelTime: number;
  /** How many items the deal began with. */
  readonly itemCount: number;
}

export interface PickAndMatchAction {
  readonly type: "pickItem";
  readonly itemId: string;
}

export type PickAndMatchEvent =
  | {
      readonly type: "moved";
      readonly itemId: string;
      readonly slot: number;
      readonly state: "entering_tray";
    }
  | {
      readonly type: "flipped";
      readonly itemId: string;
      readonly color: string | null;
      readonly shape: string | null;
    }
  | { readonly type: "returned"; readonly itemIds: readonly string[] }
  | {
      readonly type: "matched";
      readonly itemIds: readonly string[];
      readonly states: readonly ["matched", "removed"];
    };

export interface PickAndMatchConfig {
  readonly rows: number;
  readonly cols: number;
  readonly layers: number;
  readonly kinds: number;
  readonly repeatKinds?: boolean;
  /** Three for each kind, if left out. More need `repeatKinds`. */
  readonly itemCount?: number;
  /** The most tray slots that the winning line built into the deal needs. More scatters the triples. */
  readonly scatter: number;
  readonly trayCapacity: number;
  readonly levelTime: number;
}

export interface PickAndMatchLevel {
  readonly name: string | number;
  readonly rows: number;
  readonly cols: number;
  readonly items: readonly (Kind & Spot)[];
  readonly levelTime: number;
  readonly trayCapacity: number;
  readonly repeatKinds?: boolean;
}

export interface PickAndMatch extends GameTypes {
  readonly view: PickAndMatchView;
  /** The kinds of the items of which no part can be seen, in order of id. */
  readonly secret: readonly (Kind & { readonly id: string })[];
  readonly action: PickAndMatchAction;
  readonly event: PickAndMatchEvent;
  readonly config: PickAndMatchConfig;
  readonly level: PickAndMatchLevel;
}

/** A predicted tray that holds an unnamed item may have matched already, so it never counts as full. */
function isTrayFull({ tray, trayCapacity }: PickAndMatchView): boolean {
  return tray.length >= trayCapacity && tray.every((item) => item.color !== null);
}

function areAlike(a: TrayItem, b: TrayItem): boolean {
  return a.color !== null && a.color === b.color && a.shape === b.shape;
}

function placeInTray(
  before: readonly TrayItem[],
  picked: TrayItem,
): { tray: TrayItem[]; events: PickAndMatchEvent[] } {
  const { id, color, shape } = picked;
  const isAlike = (other: TrayItem): boolean => areAlike(picked, other);
  const slot = before.findLastIndex(isAlike) + 1 || before.length;
  const tray = before.slice();
  tray.splice(slot, 0, { id, color, shape });
  const moved: PickAndMatchEvent = { type: "moved", itemId: id, slot, state: "entering_tray" };
  const itemIds = tray.filter(isAlike).map((item) => item.id);
  if (itemIds.length < MATCH_SIZE) return { tray, events: [moved] };
  return {
    tray: tray.filter((item) => !isAlike(item)),
    events: [moved, { type: "matched", itemIds, states: ["matched", "removed"] }],
  };
}

/** Where an id is in a list that is in order of id, or -1. */
function placeOf(list: readonly { readonly id: string }[], id: string): number {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (list[middle]!.id < id) low = middle + 1;
    else high = middle;
  }
  return list[low]?.id === id ? low : -1;
}

/** Safari 15 lacks `toSpliced`. */
function without<Item>(list: readonly Item[], place: number): Item[] {
  const rest = list.slice();
  rest.splice(place, 1);
  return rest;
}

function reduce(position: Position<PickAndMatch>, action: PickAndMatchAction): Step<PickAndMatch> | Refusal {
  if (isTrayFull(position)) return refuse("pick.tray_full");
  const place = placeOf(position.items, action.itemId);
  if (place < 0) return refuse("pick.no_such_item");
  const picked = position.items[place]!;
  if (picked.blocked) return refuse("pick.blocked");

  const { tray, events } = placeInTray(position.tray, picked);
  const items = without(position.items, place);
  const near = around(picked, items);
  let { secret } = position;
  let revealed = false;
  for (const item of seenThrough(picked, near)) {
    if (!item.blocked) continue;
    const blocked = isBlocked(item, near);
    const { id, row, col, layer } = item;
    let { color, shape } = item;
    if (color === null) {
      if (secret !== null) {
        const withheld = placeOf(secret, id);
        ({ color, shape } = secret[withheld]!);
        secret = without(secret, withheld);
      }
      revealed = true;
      events.push({ type: "flipped", itemId: id, color, shape });
    } else if (blocked) continue;
    items[items.indexOf(item)] = { id, color, shape, row, col, layer, blocked };
  }
  return { ok: true, position: { ...position, items, tray, secret }, events, revealed };
}

function legalActions(view: PickAndMatchView): PickAndMatchAction[] {
  if (isTrayFull(view)) return [];
  return view.items.filter((item) => !item.blocked).map((item) => ({ type: "pickItem", itemId: item.id }));
}

function outcome(view: PickAndMatchView): Outcome | null {
  if (isTrayFull(view)) return { outcome: "lost", reason: "tray_full" };
  if (view.items.length + view.tray.length === 0) return { outcome: "won", reason: "board_cleared" };
  return null;
}

/** The tray's first three items go to free cells of the board, where they cover nothing. */
function returnTiles(position: Position<PickAndMatch>): Step<PickAndMatch> {
  const leaving = position.tray.slice(0, MATCH_SIZE);
  const cells = freeCells(position.items, position.rows, position.cols, leaving.length);
  const returned = leaving.map((item, index): BoardItem => ({ ...item, ...cells[index]!, blocked: false }));
  const after = {
    ...position,
    rows: Math.max(position.rows, ...cells.map(({ row }) => row + 1)),
    items: [...position.items, ...returned].sort((a, b) => (a.id < b.id ? -1 : 1)),
    tray: position.tray.slice(MATCH_SIZE),
  };
  const events = [{ type: "returned", itemIds: leaving.map(({ id }) => id) } as const];
  return { ok: true, position: after, events, revealed: false };
}

/** A shuffle needs room in the tray to finish some triple, and more than one kind to move about. */
function mayShuffleHelp({ items, tray, trayCapacity }: PickAndMatchView): boolean {
  const mostAlike = Math.max(0, ...tray.map((item) => tray.filter((other) => areAlike(item, other)).length));
  if (tray.length + MATCH_SIZE - mostAlike > trayCapacity) return false;
  return items.length + tray.length > MATCH_SIZE && !items.every((item) => areAlike(item, items[0]!));
}

const boosters: Record<string, Booster<PickAndMatch>> = {
  // Its effect is in `shuffle.ts`, which a client has no use for.
  shuffle: { helps: mayShuffleHelp },
  returnTiles: { helps: ({ tray }) => tray.length > 0, apply: returnTiles },
  extraSlot: {
    apply(position) {
      const after = { ...position, trayCapacity: position.trayCapacity + 1 };
      return { ok: true, position: after, events: [], revealed: false };
    },
  },
  revive: { helps: isTrayFull, rescues: "tray_full", keepsOpen: true, apply: returnTiles },
};

export const pickAndMatchRules: Rules<PickAndMatch> = {
  name: "pick-and-match",
  fields: {
    rows: "whole",
    cols: "whole",
    items: "byId",
    tray: "whole",
    trayCapacity: "whole",
    levelTime: "whole",
    itemCount: "whole",
  } satisfies ViewFields<PickAndMatchView>,
  reduce,
  legalActions,
  outcome,
  boosters,
};
