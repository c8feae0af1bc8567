import { sql } from "kysely";
import type { PeriodKind } from "../../../shared/protocol/boards.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import { establishedAmong } from "../../accounts/trust.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { inBatches, inTimedBatches } from "../../platform/pacing/pace.ts";
import { RECURRING_KINDS } from "../../platform/time/calendar.ts";
import type { Calendar, Period } from "../../platform/time/calendar.ts";
import type { LedgerEntry } from "../../play/results/ledger.ts";
import { modeOnBoard } from "../../play/sessions/mode-conditions.ts";
import type { FinishedRow } from "../../play/sessions/row.ts";
import { isEntryOf, keyText } from "./ranked-table.ts";
import type { EntryKey, NewEntry, RankedTable } from "./ranked-table.ts";
import type { Derivation, PlayerRange } from "./recompute.ts";

type Scored = Pick<FinishedRow, "id" | "player_id" | "score" | "finished_at">;
type OfVariant = Pick<FinishedRow, "game" | "preset">;

export interface ScoreBoard {
  readonly key: string;
  /** Null for all time. */
  readonly period: Period | null;
}

/** Each score board has a twin that lists only established accounts. */
export function establishedTwin(key: string): string {
  return `${key}/established`;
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

  async record(tx: Tx, entries: readonly LedgerEntry[]): Promise<void> {
    const ranked = entries.filter(({ row }) => MODES[row.mode].board === "scores");
    const accepted = ranked.filter(({ row }) => row.status === "accepted");
    const established = await establishedAmong(
      tx.db,
      accepted.map(({ row }) => row.player_id),
    );
    await this.#table.raise(
      tx,
      accepted.flatMap(({ row }) => this.#entriesFor(row, established)),
    );
    const withdrawn = ranked.filter(({ previousStatus }) => previousStatus === "accepted");
    if (withdrawn.length > 0)
      await this.#withdraw(
        tx,
        withdrawn.map(({ row }) => row),
      );
  }

  /** Copies a newly established player's entries to the boards' twins. */
  async admit(tx: Tx, playerId: string): Promise<void> {
    const entries = tx.db
      .selectFrom("board_entries")
      .select(["board", "score", "at", "session_id as sessionId"])
      .where("player_id", "=", playerId)
      .where("board", "like", `${this.prefix}%`);
    for (const batch of inBatches(await entries.execute()))
      await this.#table.raise(
        tx,
        batch.map((entry) => ({ ...entry, playerId, board: establishedTwin(entry.board) })),
      );
  }

  async *entriesOf(db: Db, { after, last }: PlayerRange): AsyncGenerator<NewEntry[]> {
    const results = db
      .selectFrom("sessions")
      .select(["id", "player_id", "game", "preset", "score", "finished_at"])
      .where("player_id", "<=", last)
      .where(IS_SCORED)
      .$castTo<Scored & OfVariant>();
    const key = ["player_id", "game", "preset", "finished_at", "id"];
    for await (const page of pagesOf(results, key, { after: [after] })) {
      const established = await establishedAmong(
        db,
        page.map(({ player_id }) => player_id),
      );
      for await (const batch of inTimedBatches(page))
        yield batch.flatMap((result) => this.#entriesFor(result, established));
    }
  }

  /** Puts the players' next-best results, if any, wherever these stood. */
  async #withdraw(tx: Tx, rows: readonly FinishedRow[]): Promise<void> {
    const ids = new Set<string | null>(rows.map(({ id }) => id));
    const places = new Map<string, EntryKey & { row: FinishedRow; period: Period | null }>();
    for (const row of rows) {
      for (const { key: board, period } of this.#boardsOf(row, true)) {
        const key = { board, playerId: row.player_id };
        places.set(keyText(key), { ...key, row, period });
      }
    }
    const current = await tx.db
      .selectFrom("board_entries")
      .select(["board", "player_id as playerId", "session_id"])
      .where(isEntryOf([...places.values()]))
      .execute();
    const vacated = current
      .filter(({ session_id }) => ids.has(session_id))
      .map((key) => places.get(keyText(key))!);
    await this.#table.remove(tx, vacated);
    const successors: NewEntry[] = [];
    for (const { board, row, period } of vacated) {
      const best = await bestOf(tx.db, row, period ?? ALL_TIME);
      if (best !== undefined) successors.push(entryFor(board, best));
    }
    await this.#table.raise(tx, successors);
  }

  #entriesFor(result: Scored & OfVariant, established: ReadonlySet<string>): NewEntry[] {
    return this.#boardsOf(result, established.has(result.player_id)).map(({ key }) => entryFor(key, result));
  }

  #boardsOf(result: Scored & OfVariant, withTwins: boolean): ScoreBoard[] {
    const boards = [...RECURRING_KINDS, "all-time" as const].map((kind) =>
      this.boardAt(result, kind, result.finished_at),
    );
    return withTwins
      ? [...boards, ...boards.map(({ key, period }) => ({ key: establishedTwin(key), period }))]
      : boards;
  }
}

/** Written out, because SQLite uses a partial index only for a query that repeats its condition. */
const IS_SCORED = sql<boolean>`${modeOnBoard("scores")} and status = 'accepted'`;

const ALL_TIME: Period = { startsAt: 0, endsAt: Number.MAX_SAFE_INTEGER };

/** In two steps, so that the search reads nothing but the index. */
async function bestOf(
  db: Db,
  { player_id, game, preset }: FinishedRow,
  period: Period,
): Promise<Scored | undefined> {
  const results = sql`from sessions where player_id = ${player_id} and game = ${game} and preset = ${preset}
    and ${IS_SCORED} and finished_at >= ${period.startsAt} and finished_at < ${period.endsAt}`;
  const { rows } = await sql<Scored>`select id, player_id, score, finished_at ${results}
    and score = (select max(score) ${results}) order by finished_at limit 1`.execute(db);
  return rows[0];
}
