import { sql } from "kysely";
import type { SelectQueryBuilder } from "kysely";
import { PERIODS } from "../../../shared/protocol/boards.ts";
import type { PeriodKind } from "../../../shared/protocol/boards.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import { establishedAmong } from "../../accounts/trust.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { inBatches, inTimedBatches } from "../../platform/pacing/pace.ts";
import { RECURRING_KINDS } from "../../platform/time/calendar.ts";
import type { Calendar, Period } from "../../platform/time/calendar.ts";
import type { LedgerEntry } from "../../play/results/ledger.ts";
import { modeOnBoard } from "../../play/sessions/mode-conditions.ts";
import type { FinishedRow } from "../../play/sessions/row.ts";
import { placeOf } from "./place.ts";
import { isEntryOf, keyText } from "./ranked-table.ts";
import type { EntryKey, NewEntry, RankedTable } from "./ranked-table.ts";
import type { Derivation, PlayerRange } from "./recompute.ts";
import { SEGMENT_MARK, segmentAt, segmentBoard, segmentHistories, stretchesIn } from "./segments.ts";
import type { SegmentHistory } from "./segments.ts";

type Scored = Pick<FinishedRow, "id" | "player_id" | "score" | "finished_at">;
type OfVariant = Pick<FinishedRow, "game" | "preset">;

const RESULT_COLUMNS = ["id", "player_id", "game", "preset", "score", "finished_at"] as const;
/** Each makes up to sixteen entries. */
const RESULTS_AT_ONCE = 16;

export interface ScoreBoard {
  readonly key: string;
  /** Null for all time. */
  readonly period: Period | null;
  readonly segment?: string;
}

/** What decides the further boards that some players' results count on. */
interface Memberships {
  readonly established: ReadonlySet<string>;
  readonly segments: ReadonlyMap<string, SegmentHistory>;
}

async function membershipsOf(db: Db, results: readonly Scored[]): Promise<Memberships> {
  const ids = results.map(({ player_id }) => player_id);
  return { established: await establishedAmong(db, ids), segments: await segmentHistories(db, ids) };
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
    await this.#raise(
      tx,
      accepted.map(({ row }) => row),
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
    const entries = this.#entriesOfPlayer(tx.db, playerId).select([
      "board",
      "score",
      "at",
      "session_id as sessionId",
    ]);
    for (const batch of inBatches(await entries.execute()))
      await this.#table.raise(
        tx,
        batch.map((entry) => ({ ...entry, playerId, board: establishedTwin(entry.board) })),
      );
  }

  /** Enters a player who has just been given a segment on those of its boards that they had none for. */
  async enterSegment(tx: Tx, playerId: string, now: number): Promise<void> {
    const since = Math.min(...RECURRING_KINDS.map((kind) => this.#calendar.periodAt(kind, now).startsAt));
    const shown = this.#entriesOfPlayer(tx.db, playerId)
      .select("session_id")
      .where((eb) => eb("at", ">=", since).or("board", "like", "%/all-time"));
    const results = await tx.db
      .selectFrom("sessions")
      .select(RESULT_COLUMNS)
      .where("id", "in", shown)
      .$castTo<Scored & OfVariant>()
      .execute();
    for (const batch of inBatches(results, RESULTS_AT_ONCE)) await this.#raise(tx, batch);
  }

  /** Takes a player off every segment's boards. */
  async leaveSegments(tx: Tx, playerId: string): Promise<void> {
    const entries = this.#entriesOfPlayer(tx.db, playerId)
      .select(["board", "player_id as playerId"])
      .where("board", "like", `%${SEGMENT_MARK}%`);
    for (const batch of inBatches(await entries.execute())) await this.#table.remove(tx, batch);
  }

  async *entriesOf(db: Db, { after, last }: PlayerRange): AsyncGenerator<NewEntry[]> {
    const results = db
      .selectFrom("sessions")
      .select(RESULT_COLUMNS)
      .where("player_id", "<=", last)
      .where(IS_SCORED)
      .$castTo<Scored & OfVariant>();
    const key = ["player_id", "game", "preset", "finished_at", "id"];
    for await (const page of pagesOf(results, key, { after: [after] })) {
      const memberships = await membershipsOf(db, page);
      for await (const batch of inTimedBatches(page))
        yield batch.flatMap((result) => this.#entriesFor(result, memberships));
    }
  }

  #entriesOfPlayer(db: Db, playerId: string): SelectQueryBuilder<Tables, "board_entries", object> {
    return db
      .selectFrom("board_entries")
      .where("player_id", "=", playerId)
      .where("board", "like", `${this.prefix}%`);
  }

  async #raise(tx: Tx, results: readonly (Scored & OfVariant)[]): Promise<void> {
    const memberships = await membershipsOf(tx.db, results);
    await this.#table.raise(
      tx,
      bestOfEach(results.flatMap((result) => this.#entriesFor(result, memberships))),
    );
  }

  /** Puts the players' next-best results, if any, wherever these stood. */
  async #withdraw(tx: Tx, rows: readonly FinishedRow[]): Promise<void> {
    const ids = new Set<string | null>(rows.map(({ id }) => id));
    const segments = await segmentHistories(
      tx.db,
      rows.map(({ player_id }) => player_id),
    );
    const places = new Map<string, EntryKey & Omit<ScoreBoard, "key"> & { row: FinishedRow }>();
    for (const row of rows) {
      for (const { key: board, ...scope } of this.#boardsOf(row, true, segments.get(row.player_id))) {
        const key = { board, playerId: row.player_id };
        places.set(keyText(key), { ...key, ...scope, row });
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
    for (const { board, row, period, segment } of vacated) {
      const stretches =
        period === null && segment !== undefined
          ? stretchesIn(this.#calendar, segments.get(row.player_id)!, segment)
          : [period ?? ALL_TIME];
      for (const stretch of stretches) {
        const best = await bestOf(tx.db, row, stretch);
        if (best !== undefined) successors.push(entryFor(board, best));
      }
    }
    await this.#table.raise(tx, bestOfEach(successors));
  }

  #entriesFor(result: Scored & OfVariant, { established, segments }: Memberships): NewEntry[] {
    const boards = this.#boardsOf(result, established.has(result.player_id), segments.get(result.player_id));
    return boards.map(({ key }) => entryFor(key, result));
  }

  #boardsOf(result: Scored & OfVariant, withTwins: boolean, history: SegmentHistory = []): ScoreBoard[] {
    const boards = PERIODS.flatMap((kind): ScoreBoard[] => {
      const board = this.boardAt(result, kind, result.finished_at);
      const segment = segmentAt(this.#calendar, history, kind, result.finished_at);
      return segment === null
        ? [board]
        : [board, { ...board, key: segmentBoard(board.key, segment), segment }];
    });
    return withTwins
      ? [...boards, ...boards.map((board) => ({ ...board, key: establishedTwin(board.key) }))]
      : boards;
  }
}

function bestOfEach(entries: readonly NewEntry[]): NewEntry[] {
  return Array.from(Map.groupBy(entries, keyText).values(), (rivals) =>
    rivals.reduce((best, entry) => (placeOf(entry) < placeOf(best) ? entry : best)),
  );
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
