import * as z from "zod/mini";
import type { LevelFormat } from "../../contract/game.ts";
import type { Position } from "../../contract/rules.ts";
import { tidied, tidyName } from "../../levels/tidy-name.ts";
import { arrange, kindKey, numbered } from "./position.ts";
import { MATCH_SIZE } from "./rules.ts";
import type { Kind, PickAndMatch, PickAndMatchLevel } from "./rules.ts";

/** The specification's least: fewer kinds leave nothing to decide. */
export const MIN_KINDS = 3;
/** Nearly three times the largest built-in board. */
export const MAX_ITEMS = 300;
const MAX_SIDE = 100;
const MAX_LAYER = 1000;
const MAX_TRAY_CAPACITY = 100;
export const DEFAULT_TRAY_CAPACITY = 7;
const MAX_LEVEL_SECONDS = 24 * 60 * 60;
const MAX_WORD_LENGTH = 32;
const MAX_NAME_LENGTH = 100;

export const idSchema = z.string().check(z.minLength(1), z.maxLength(MAX_WORD_LENGTH));
const sideSchema = z.int().check(z.gte(1), z.lte(MAX_SIDE));
export const levelTimeSchema = z.number().check(z.gte(0), z.lte(MAX_LEVEL_SECONDS));
export const trayCapacitySchema = z._default(
  z.int().check(z.gte(1), z.lte(MAX_TRAY_CAPACITY)),
  DEFAULT_TRAY_CAPACITY,
);
/** It has no default, since a parsed level or config is stored and signed, and those without it must stay as they are. */
export const repeatKindsSchema = z.optional(z.boolean());

const word = z.pipe(
  z.transform((value) => (typeof value === "number" ? String(value) : value)),
  z.string().check(tidied(tidyName), z.minLength(1), z.maxLength(MAX_WORD_LENGTH)),
);
const coordinate = z.number().check(z.gte(0), z.lt(MAX_SIDE));

export const kindShape = { color: word, shape: word };
export const spotShape = {
  row: coordinate,
  col: coordinate,
  layer: z.int().check(z.gte(0), z.lte(MAX_LAYER)),
};

function* faultsOf({
  rows,
  cols,
  items,
  repeatKinds,
}: PickAndMatchLevel): Generator<[PropertyKey[], string]> {
  const firstAt = new Map<string, number>();
  const kinds = new Map<string, { first: number; count: number }>();
  for (const [index, item] of items.entries()) {
    if (item.row >= rows) yield [[index, "row"], `row ${item.row} is off a board of ${rows} rows`];
    if (item.col >= cols) yield [[index, "col"], `column ${item.col} is off a board of ${cols} columns`];
    const spot = [item.row, item.col, item.layer].join();
    const twin = firstAt.get(spot);
    if (twin === undefined) firstAt.set(spot, index);
    else yield [[index], `has the same row, column and layer as items[${twin}]`];
    const { first, count } = kinds.get(kindKey(item)) ?? { first: index, count: 0 };
    kinds.set(kindKey(item), { first, count: count + 1 });
  }
  const rule = repeatKinds
    ? `a multiple of ${MATCH_SIZE} times`
    : `exactly ${MATCH_SIZE} times, or any multiple of ${MATCH_SIZE} with "repeatKinds": true`;
  for (const { first, count } of kinds.values()) {
    if (repeatKinds ? count % MATCH_SIZE === 0 : count === MATCH_SIZE) continue;
    const { color, shape } = items[first]!;
    const times = count === 1 ? "once" : `${count} times`;
    yield [[first], `${color} ${shape} appears ${times}, but each kind must appear ${rule}`];
  }
}

export function itemList<Item>(item: z.ZodMiniType<Item>, least: number): z.ZodMiniType<Item[]> {
  return z.array(item).check(z.maxLength(MAX_ITEMS), z.minLength(least));
}

const schema = z
  .object({
    name: z.union([z.string().check(z.trim(), z.maxLength(MAX_NAME_LENGTH)), z.number()], {
      error: "expected a text or a number",
    }),
    rows: sideSchema,
    cols: sideSchema,
    items: itemList(z.object({ ...kindShape, ...spotShape }), MIN_KINDS * MATCH_SIZE),
    levelTime: levelTimeSchema,
    trayCapacity: trayCapacitySchema,
    repeatKinds: repeatKindsSchema,
  })
  .check((context) => {
    if (context.issues.length > 0) return;
    for (const [path, message] of faultsOf(context.value)) {
      context.issues.push({ code: "custom", input: context.value, path: ["items", ...path], message });
    }
  });

function fromPosition(
  { rows, cols, items, secret, levelTime, trayCapacity }: Position<PickAndMatch>,
  name: string,
): unknown {
  const named = items.map((item) => ({ ...item, ...secret!.find(({ id }) => id === item.id) }) as Kind);
  const repeats = new Set(named.map(kindKey)).size * MATCH_SIZE < items.length;
  return { name, rows, cols, items: named, levelTime, trayCapacity, ...(repeats && { repeatKinds: true }) };
}

/** Each item's spot, with the first item of its kind in the kind's place. */
function identity({ items, trayCapacity }: PickAndMatchLevel): string {
  const ordered = numbered(items);
  const kinds = ordered.map(kindKey);
  return JSON.stringify([
    trayCapacity,
    ordered.map(({ row, col, layer }, at) => [row, col, layer, kinds.indexOf(kinds[at]!)]),
  ]);
}

export const level: LevelFormat<PickAndMatch> = {
  marker: "items",
  aliases: {
    columns: "cols",
    column: "col",
    colour: "color",
    tiles: "items",
    traySize: "trayCapacity",
    timeLimit: "levelTime",
  },
  schema,
  fromPosition,
  identity,
  toPosition: (parsed) => arrange(parsed, numbered(parsed.items)),
};
