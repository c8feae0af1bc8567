import { sql } from "kysely";
import type { Expression, RawBuilder } from "kysely";
import { lockEach } from "../../platform/database/dialect.ts";
import { compileHot } from "../../platform/database/hot-query.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { inBatches } from "../../platform/pacing/pace.ts";
import { AFTER_EVERY_PLACE, BEFORE_EVERY_PLACE } from "./place.ts";

/*
 * A board's order is cut into counted spans at two levels, like the inner nodes of a B-tree that
 * knows its sizes. A rank is then three short sums: the wide spans above, the narrow spans above
 * within one wide span, and the entries above within one narrow span. Spans are cut by size and not
 * by score, so equal scores cost nothing extra. A wide span starts where a narrow one does.
 */
type Span = Tables["board_spans"];

const NARROW = 0;
const WIDE = 1;
/** The most entries in a span, by level. Each of the three sums then has about 100 rows at a million entries. */
const CAPACITY = [128, 16_384] as const;
/** Splitting aims at this share of the capacity, to leave room. */
const FILL = 0.75;
/** Below this share a span joins the one above it, or churn would leave ever more nearly empty ones. */
const SPARSE = 0.125;

/** Well within the parameters that either database allows a statement. */
const SHIFTS_AT_ONCE = 2048;

const FIRST = sql.lit(BEFORE_EVERY_PLACE);

/** An entry that has taken (1) or left (-1) a place. */
export interface Shift {
  readonly board: string;
  readonly place: string;
  readonly by: 1 | -1;
}

function startOfSpan(
  board: Expression<string>,
  level: Expression<number>,
  place: Expression<string>,
): RawBuilder<string> {
  return sql`coalesce((select start from board_spans
    where board = ${board} and level = ${level} and start <= ${place} order by start desc limit 1), ${FIRST})`;
}

/** How many of a board's entries rank above a place. `place` must be qualified by its table. */
export function countAbove(key: string, place: Expression<string>): RawBuilder<number> {
  const board = sql.val(key);
  const wide = startOfSpan(board, sql.lit(WIDE), place);
  const narrow = startOfSpan(board, sql.lit(NARROW), place);
  // The limit is never reached. It tells Postgres that the range is short, which it cannot otherwise know.
  return sql`(${sumOfSpans(key, WIDE, FIRST, wide)} + ${sumOfSpans(key, NARROW, wide, narrow)}
    + (select count(*) from (select 1 from board_entries
        where board = ${board} and place >= ${narrow} and place < ${place}
        order by place limit ${sql.lit(CAPACITY[NARROW])}) as near))`;
}

export function countAll(board: string): RawBuilder<number> {
  return sumOfSpans(board, WIDE, FIRST, sql.lit(AFTER_EVERY_PLACE));
}

function sumOfSpans(
  board: string,
  level: number,
  from: Expression<string>,
  to: Expression<string>,
): RawBuilder<number> {
  return sql`(select coalesce(sum(size), 0) from board_spans
    where board = ${board} and level = ${sql.lit(level)} and start >= ${from} and start < ${to})`;
}

const uncounted = new WeakMap<Tx, Shift[]>();

/**
 * Has changes that `board_entries` has just had counted as the last step of their transaction. That step is all
 * that the writers of one board take turns for: until then nobody else sees either the entries or their counts.
 */
export function countAtCommit(tx: Tx, shifts: readonly Shift[]): void {
  if (shifts.length === 0) return;
  if (!uncounted.has(tx)) {
    uncounted.set(tx, []);
    tx.beforeCommit(() => countShifts(tx.db, uncounted.get(tx)!));
  }
  uncounted.get(tx)!.push(...shifts);
}

/** Boards whose keys agree in three parts, as a preset's score boards do, share a lock. Postgres has room for few. */
function familyOf({ board }: Shift): string {
  return board.split("/", 3).join("/");
}

async function countShifts(db: Db, shifts: readonly Shift[]): Promise<void> {
  // Built first, so that nobody waits for that.
  const additions = Array.from(inBatches(shifts, SHIFTS_AT_ONCE), (batch) =>
    compileHot(db, addShifts, { shifts: batch }),
  );
  await lockEach(db, "board", [...new Set(shifts.map(familyOf))]);
  const changed = new Map<string, Span>();
  for (const addition of additions)
    for (const span of (await db.executeQuery(addition)).rows)
      changed.set(`${span.level} ${span.start} ${span.board}`, span);
  const unbalanced = [...changed.values()].filter(isUnbalanced);
  // The usual case. These splits do not affect each other, so they need no second look and share a write.
  const overfull = unbalanced.filter(({ level, size }) => level === NARROW && size > CAPACITY[NARROW]);
  const pieces: Span[] = [];
  for (const span of overfull) pieces.push(...(await piecesOf(db, span)));
  for (const batch of inBatches(pieces)) await store(db, batch);
  // Narrow ones first, since a wide span is cut where they start.
  const others = unbalanced.filter((span) => !overfull.includes(span));
  for (const span of others.sort((a, b) => a.level - b.level)) await rebalance(db, span);
}

const addShifts: HotQuery<{ shifts: Shift[] }, Span> = (_db, { shifts }) => {
  const values = shifts.map(({ board, place, by }) => sql`(${board}, ${place}, cast(${by} as integer))`);
  return sql`
    with shift (board, place, delta) as (values ${sql.join(values)}),
      tier (level) as (values (${sql.lit(NARROW)}), (${sql.lit(WIDE)}))
    insert into board_spans (board, level, start, size)
    select shift.board, tier.level,
      ${startOfSpan(sql.ref("shift.board"), sql.ref("tier.level"), sql.ref("shift.place"))}, sum(delta)
    from shift cross join tier group by 1, 2, 3 having sum(delta) <> 0
    on conflict (board, level, start) do update set size = board_spans.size + excluded.size
    returning board, level, start, size`;
};

/** The key of a span, in whose order a board's narrow spans come before its wide ones. */
export type SpanKey = Omit<Span, "size">;

/** Counts the next few spans of any board afresh, and corrects them. `last` is undefined when none were left. */
export async function recountSpans(
  db: Db,
  most: number,
  after: SpanKey = { board: "", level: -1, start: BEFORE_EVERY_PLACE },
): Promise<{ last: SpanKey | undefined; corrected: number }> {
  const end = sql`coalesce((select start from board_spans
    where board = span.board and level = span.level and start > span.start order by start limit 1), ${AFTER_EVERY_PLACE})`;
  const { rows } = await sql<Span & { actual: number }>`
    select span.*, case level when ${sql.lit(NARROW)}
      then (select count(*) from board_entries where board = span.board and place >= span.start and place < ${end})
      else (select coalesce(sum(size), 0) from board_spans
        where board = span.board and level = ${sql.lit(NARROW)} and start >= span.start and start < ${end}) end as actual
    from board_spans as span where (board, level, start) > (${after.board}, ${after.level}, ${after.start})
    order by board, level, start limit ${most}`.execute(db);
  // A wrong span ends the batch, since the wide ones after it were summed from its old size.
  const wrong = rows.find(({ size, actual }) => size !== actual);
  if (wrong === undefined) return { last: rows.at(-1), corrected: 0 };
  const { actual, ...span } = wrong;
  await store(db, [{ ...span, size: actual }]);
  return { last: span, corrected: 1 };
}

function isUnbalanced({ level, start, size }: Span): boolean {
  const capacity = CAPACITY[level]!;
  return size > capacity || (size < capacity * SPARSE && start !== BEFORE_EVERY_PLACE);
}

/** Reads the span afresh, because rebalancing its neighbour may have changed it. */
async function rebalance(db: Db, { board, level, start }: Span): Promise<void> {
  const spans = db.selectFrom("board_spans").selectAll().where("board", "=", board);
  const [span, above] = await spans
    .where("level", "=", level)
    .where("start", "<=", start)
    .orderBy("start", "desc")
    .limit(2)
    .execute();
  if (span === undefined || !isUnbalanced(span)) return;
  if (span.size > CAPACITY[level]!) return split(db, span);

  const startsWider = await spans
    .where("level", "=", level + 1)
    .where("start", "=", span.start)
    .executeTakeFirst();
  if (startsWider !== undefined || above === undefined) return;
  await db
    .deleteFrom("board_spans")
    .where((eb) => eb.and({ board, level, start: span.start }))
    .execute();
  const merged = { ...above, size: above.size + span.size };
  await (merged.size > CAPACITY[level]! ? split(db, merged) : store(db, [merged]));
}

async function split(db: Db, span: Span): Promise<void> {
  await store(db, await piecesOf(db, span));
}

async function piecesOf(db: Db, span: Span): Promise<Span[]> {
  const share = span.size / Math.ceil(span.size / (CAPACITY[span.level]! * FILL));
  const pieces = [{ ...span, size: 0 }];
  for (const { start, size } of await partsOf(db, span)) {
    if (pieces.at(-1)!.size >= share) pieces.push({ ...span, start, size: 0 });
    pieces.at(-1)!.size += size;
  }
  return pieces;
}

/** The entries of a narrow span, or the narrow spans of a wide one. */
function partsOf(db: Db, { board, level, start, size }: Span): Promise<Pick<Span, "start" | "size">[]> {
  if (level === NARROW) {
    return db
      .selectFrom("board_entries")
      .select((eb) => ["place as start", eb.lit(1).as("size")])
      .where("board", "=", board)
      .where("place", ">=", start)
      .orderBy("place")
      .limit(size)
      .execute();
  }
  const spans = db.selectFrom("board_spans").where("board", "=", board).orderBy("start");
  const end = spans.select("start").where("level", "=", WIDE).where("start", ">", start).limit(1);
  return spans
    .select(["start", "size"])
    .where("level", "=", NARROW)
    .where("start", ">=", start)
    .where("start", "<", sql<string>`coalesce(${end}, ${AFTER_EVERY_PLACE})`)
    .execute();
}

async function store(db: Db, spans: readonly Span[]): Promise<void> {
  await db
    .insertInto("board_spans")
    .values(spans)
    .onConflict((conflict) =>
      conflict.columns(["board", "level", "start"]).doUpdateSet((eb) => ({ size: eb.ref("excluded.size") })),
    )
    .execute();
}
