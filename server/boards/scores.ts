import { sql } from "kysely";
import type { SelectQueryBuilder } from "kysely";
import type { PeriodKind } from "../../shared/protocol/boards.ts";
import type { Db, Tx } from "../database/store.ts";
import type { Tables } from "../database/tables.ts";
import type { LedgerEntry } from "../results/ledger.ts";
import type { FinishedRow } from "../sessions/row.ts";
import { RECURRING_KINDS } from "./calendar.ts";
import type { Calendar, Period } from "./calendar.ts";
import type { NewEntry, RankedTable } from "./ranked-table.ts";
import type { Derivation } from "./recompute.ts";

type Scored = Pick<FinishedRow, "id" | "player_id" | "score" | "finished_at">;
type OfVariant = Pick<FinishedRow, "game" | "preset">;

export interface ScoreBoard {
  readonly key: string;
  /** Null for all time. */
  readonly period: Period | null;
}

export function entryFor(board: string, { id, player_id, score, finished_at }: Scored): NewEntry {
  return { board, playerId: player_id, score, at: finished_at, sessionId: id };
}

/**
 * Each player's best accepted score per game, preset and period. Only mode `ranked` counts: a
 * duel's score on a public board would tell a rival who has yet to finish what to beat.
 */
export class ScoreBoards implements Derivation {
  readonly prefix = "score/";
  readonly #table: RankedTable;
  readonly #calendar: Calendar;

  constructor(table: RankedTable, calendar: Calendar) {
    this.#table = table;
    this.#calendar = calendar;
  }

  boardAt({ game, preset }: OfVariant, kind: PeriodKind, time: number): ScoreBoard {
    const key = `${this.prefix}${game}/${preset}/${kind}`;
    if (kind === "all-time") return { key, period: null };
    const period = this.#calendar.periodAt(kind, time);
    return { key: `${key}/${period.startsAt}`, period };
  }

  async record(tx: Tx, { row, previousStatus }: LedgerEntry): Promise<void> {
    if (row.mode !== "ranked") return;
    if (row.status === "accepted") {
      await this.#table.raise(
        tx,
        this.#boardsOf(row).map(({ key }) => entryFor(key, row)),
      );
    } else if (previousStatus === "accepted") {
      await this.#withdraw(tx, row);
    }
  }

  async entriesOf(db: Db, playerId: string): Promise<NewEntry[]> {
    const best = new Map<string, NewEntry>();
    for (const result of await bestFirst(db, playerId).execute()) {
      for (const { key } of this.#boardsOf(result)) if (!best.has(key)) best.set(key, entryFor(key, result));
    }
    return [...best.values()];
  }

  /** Puts the player's next-best result, if any, wherever this one stood. */
  async #withdraw(tx: Tx, row: FinishedRow): Promise<void> {
    const boards = this.#boardsOf(row);
    const vacated = await tx.db
      .selectFrom("board_entries")
      .select(["board", "player_id as playerId"])
      .where("player_id", "=", row.player_id)
      .where(
        "board",
        "in",
        boards.map(({ key }) => key),
      )
      .where("session_id", "=", row.id)
      .execute();
    if (vacated.length === 0) return;
    await this.#table.remove(tx, vacated);
    const entries: NewEntry[] = [];
    for (const { key, period } of boards.filter(({ key }) => vacated.some(({ board }) => board === key))) {
      const best = await bestFirst(tx.db, row.player_id)
        .where("game", "=", row.game)
        .where("preset", "=", row.preset)
        .where("finished_at", ">=", period?.startsAt ?? 0)
        .where("finished_at", "<", period?.endsAt ?? Number.MAX_SAFE_INTEGER)
        .limit(1)
        .executeTakeFirst();
      if (best !== undefined) entries.push(entryFor(key, best));
    }
    await this.#table.raise(tx, entries);
  }

  #boardsOf(result: Scored & OfVariant): ScoreBoard[] {
    return [...RECURRING_KINDS, "all-time" as const].map((kind) =>
      this.boardAt(result, kind, result.finished_at),
    );
  }
}

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
const IS_SCORED = sql<boolean>`mode = 'ranked' and status = 'accepted'`;

function bestFirst(db: Db, playerId: string): SelectQueryBuilder<Tables, "sessions", Scored & OfVariant> {
  return db
    .selectFrom("sessions")
    .select(["id", "player_id", "game", "preset", "score", "finished_at"])
    .where("player_id", "=", playerId)
    .where(IS_SCORED)
    .orderBy("score", "desc")
    .orderBy("finished_at")
    .$castTo<Scored & OfVariant>();
}
