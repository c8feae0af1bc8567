import { sql } from "kysely";
import type { Expression, RawBuilder } from "kysely";
import { isAided } from "../../../shared/protocol/aids.ts";
import type { BoardEntry, BoardPage, PageQuery } from "../../../shared/protocol/boards.ts";
import { throughIndex } from "../../platform/database/dialect.ts";
import { rowsOf } from "../../platform/database/hot-query.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import { isOneOf } from "../../platform/database/lists.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { BATCH_ROWS, pace } from "../../platform/pacing/pace.ts";
import { aidsOf } from "../../play/sessions/row.ts";
import type { SessionRow } from "../../play/sessions/tables.ts";
import { BEFORE_EVERY_PLACE, placeOf } from "./place.ts";
import type { BoardScore } from "./place.ts";
import { countAbove, countAll, countAtCommit } from "./spans.ts";
import type { Shift } from "./spans.ts";

export interface EntryKey {
  /** Any text. Start it with the feature's name, as in `rating/klondike/draw-1`. */
  readonly board: string;
  readonly playerId: string;
}

export function keyText({ board, playerId }: EntryKey): string {
  return `${playerId} ${board}`;
}

export interface NewEntry extends EntryKey, BoardScore {
  readonly sessionId?: string | null;
}

interface RankedRow extends Omit<BoardEntry, "rank" | "aids">, Pick<SessionRow, "hints" | "boosters_used"> {
  readonly place: string;
  readonly above: number;
  readonly total: number;
}

type EntryRow = Tables["board_entries"];

/** So many neighbouring entries. */
interface Run {
  readonly board: string;
  readonly limit: number;
}

/** A cursor is one of these letters and a place, so it stays good when its entry moves. */
export const AFTER = "a";
const BEFORE = "b";

/**
 * Any number of boards, each ranking players by higher score, then earlier time, then id.
 * A write's `tx` must come from the ledger, with the keys of the entries' players. Whether it has one
 * entry or a thousand (each key at most once), it takes two statements. Ranks and sizes follow as `tx`
 * commits, so it must not read them itself. A read is one statement, so it sees one state of the board.
 */
export class RankedTable {
  /** Adds or replaces entries. */
  set(tx: Tx, entries: readonly NewEntry[]): Promise<void> {
    return this.#write(tx, entries, () => true);
  }

  /** As `set`, but leaves an entry that already ranks at least as high. */
  raise(tx: Tx, entries: readonly NewEntry[]): Promise<void> {
    return this.#write(tx, entries, (place, old) => place < old);
  }

  async remove(tx: Tx, keys: readonly EntryKey[]): Promise<void> {
    if (keys.length === 0) return;
    const removed = await tx.db
      .deleteFrom("board_entries")
      .where(isEntryOf(keys))
      .returning(["board", "place"])
      .execute();
    countAtCommit(
      tx,
      removed.map((row) => ({ ...row, by: -1 })),
    );
  }

  /** The top, the page at a cursor, the page around a player (empty if they have no entry), or given players. */
  async page(db: Db, board: string, { limit, cursor, around, players }: PageQuery): Promise<BoardPage> {
    if ([cursor, around, players].filter((choice) => choice !== undefined).length > 1) {
      throw new ApiError("request.invalid", "Give only one of cursor, around and players.");
    }
    const rows = await rowsChosen(db, board, { limit, cursor, around, players });
    const entries = rows.map(({ above, playerId, name, score, at, sessionId, ...session }, index) => {
      const aids = aidsOf(session);
      const rank = above + 1 + (players ? 0 : index);
      return { rank, playerId, name, score, at, sessionId, ...(isAided(aids) && { aids }) };
    });
    const total = rows[0]?.total ?? (await this.size(db, board));
    if (players || rows.length === 0) return { entries, next: null, previous: null, total };
    return {
      entries,
      next: entries.at(-1)!.rank < total ? AFTER + rows.at(-1)!.place : null,
      previous: entries[0]!.rank > 1 ? BEFORE + rows[0]!.place : null,
      total,
    };
  }

  /** A player's entry, with its rank. */
  async entryOf(db: Db, board: string, playerId: string): Promise<BoardEntry | null> {
    return (await this.page(db, board, { limit: 1, players: [playerId] })).entries[0] ?? null;
  }

  async size(db: Db, board: string): Promise<number> {
    return (await db.selectNoFrom(countAll(board).as("total")).executeTakeFirstOrThrow()).total;
  }

  /** A whole board from the top, in batches that let other work run. Entries move meanwhile, so `db` must be a snapshot. */
  async *stream(db: Db, board: string): AsyncGenerator<BoardEntry[]> {
    let cursor: string | undefined;
    do {
      const page = await this.page(db, board, { limit: BATCH_ROWS, cursor });
      if (page.entries.length > 0) yield page.entries;
      cursor = page.next ?? undefined;
      await pace();
    } while (cursor !== undefined);
  }

  async #write(
    tx: Tx,
    entries: readonly NewEntry[],
    replaces: (place: string, old: string) => boolean,
  ): Promise<void> {
    if (entries.length === 0) return;
    const { db } = tx;
    const stored = await rowsOf(db, storedEntries, { entries });
    const byKey = new Map(stored.map((row) => [keyText({ board: row.board, playerId: row.player_id }), row]));
    const shifts: Shift[] = [];
    const rows = entries.flatMap((entry) => {
      const { board, playerId, score, at, sessionId = null } = entry;
      const place = placeOf(entry);
      const old = byKey.get(keyText(entry));
      if (old !== undefined) {
        if ((old.place === place && old.session_id === sessionId) || !replaces(place, old.place)) return [];
        shifts.push({ board, place: old.place, by: -1 });
      }
      shifts.push({ board, place, by: 1 });
      return { player_id: playerId, board, place, score, at, session_id: sessionId };
    });
    if (rows.length === 0) return;
    await rowsOf(db, storeEntries, { rows });
    countAtCommit(tx, shifts);
  }
}

export function isEntryOf(keys: readonly EntryKey[]): Expression<boolean> {
  return isOneOf(keys.map(({ board, playerId }) => ({ player_id: playerId, board })));
}

const storedEntries: HotQuery<{ entries: readonly EntryKey[] }, EntryRow> = (db, { entries }) =>
  db.selectFrom("board_entries").selectAll().where(isEntryOf(entries));

const storeEntries: HotQuery<{ rows: EntryRow[] }, unknown> = (db, { rows }) =>
  db
    .insertInto("board_entries")
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(["player_id", "board"]).doUpdateSet((eb) => ({
        place: eb.ref("excluded.place"),
        score: eb.ref("excluded.score"),
        at: eb.ref("excluded.at"),
        session_id: eb.ref("excluded.session_id"),
      })),
    );

async function rowsChosen(
  db: Db,
  board: string,
  { limit, cursor = AFTER + BEFORE_EVERY_PLACE, around, players }: PageQuery,
): Promise<RankedRow[]> {
  if (players) return players.length === 0 ? [] : rowsOf(db, ofPlayers, { board, players });
  if (around !== undefined)
    return rowsOf(db, runAround, { board, limit, around, half: Math.ceil(limit / 2) });
  return rowsOf(db, cursor.startsWith(AFTER) ? runAfter : runBefore, {
    board,
    limit,
    place: cursor.slice(1),
  });
}

const runAfter: HotQuery<Run & { place: string }, RankedRow> = (db, { board, limit, place }) =>
  rankedRun(db, board, sql`select * ${onBoard(board)} and place > ${place} order by place limit ${limit}`);

const runBefore: HotQuery<Run & { place: string }, RankedRow> = (db, { board, limit, place }) =>
  rankedRun(
    db,
    board,
    sql`select * ${onBoard(board)} and place < ${place} order by place desc limit ${limit}`,
  );

const runAround: HotQuery<Run & { around: string; half: number }, RankedRow> = (
  db,
  { board, limit, around, half },
) => {
  const entries = onBoard(board);
  const upperHalf = sql`select place ${entries} and place <= (select place ${entries} and player_id = ${around})
    order by place desc limit ${half}`;
  const downwards = sql`select place ${entries} and place >= (select min(place) from (${upperHalf}) as upper_half)
    order by place limit ${limit}`;
  // Back up from its end, so that the page is as full at the bottom of the board as at the top.
  const run = sql`select * ${entries} and place <= (select max(place) from (${downwards}) as downwards)
    order by place desc limit ${limit}`;
  return rankedRun(db, board, run);
};

const ofPlayers: HotQuery<{ board: string; players: readonly string[] }, RankedRow> = (
  db,
  { board, players },
) => {
  const chosen = sql`select * from board_entries where ${isEntryOf(players.map((playerId) => ({ board, playerId })))}`;
  return ranked(db, board, chosen, countAbove(board, sql.ref("chosen.place")));
};

function onBoard(board: string): RawBuilder<unknown> {
  return sql`from board_entries where board = ${board}`;
}

/** Every row's `above` is that of the first. */
function rankedRun(db: Db, board: string, run: RawBuilder<unknown>): RawBuilder<RankedRow> {
  const above = sql`(select ${countAbove(board, sql.ref("head.place"))}
    from (select place from chosen order by place limit 1) as head)`;
  return ranked(db, board, run, above);
}

function ranked(
  db: Db,
  board: string,
  chosen: RawBuilder<unknown>,
  above: RawBuilder<unknown>,
): RawBuilder<RankedRow> {
  return sql`with chosen as materialized (${chosen})
    select chosen.player_id as "playerId",
      (select name from ${throughIndex(db, "players", "players_shown")} where id = chosen.player_id) as name,
      coalesce(hints, 0) as hints, boosters_used, chosen.score, at, session_id as "sessionId", place, ${above} as above, ${countAll(board)} as total
    from chosen left join ${throughIndex(db, "sessions", "sessions_aided")}
      on sessions.id = chosen.session_id and (hints > 0 or boosters_used is not null) order by place`;
}
