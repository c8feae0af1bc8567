import { sql } from "kysely";
import type { PageQuery } from "../../../shared/protocol/boards.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Round, Standings, TournamentDetail } from "../../../shared/protocol/tournaments.ts";
import { isOneOf, listed } from "../../platform/database/lists.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import type { LedgerEntry } from "../../play/results/ledger.ts";
import { keyText } from "../boards/ranked-table.ts";
import type { EntryKey, NewEntry, RankedTable } from "../boards/ranked-table.ts";
import type { Derivation, PlayerRange } from "../boards/recompute.ts";
import { roundsStarted } from "./entry.ts";
import { describe, findTournament, IS_PENDING } from "./rows.ts";

type RoundRow = Tables["tournament_rounds"];
type Entrant = Tables["tournament_entrants"];

const BOARD_PREFIX = "tournament/";
/** Each may have played many rounds. */
const ENTRANTS_AT_ONCE = 32;

export function tournamentBoard(id: string): string {
  return BOARD_PREFIX + id;
}

/** The sum of a player's rounds in each tournament, kept on a ranked board as they settle. */
export class TournamentBoards implements Derivation {
  readonly prefix = BOARD_PREFIX;
  readonly #table: RankedTable;

  constructor(table: RankedTable) {
    this.#table = table;
  }

  async record(tx: Tx, entries: readonly LedgerEntry[]): Promise<void> {
    const results = entries.filter(({ row }) => MODES[row.mode].board === "tournament");
    if (results.length === 0) return;
    const rounds = results.map(({ row }) => ({
      player: row.player_id,
      tournament: row.contest_id,
      session: row.id,
      ended_at: row.finished_at,
      result: row.score,
      verdict: row.status,
    }));
    const { rows: entrants } = await sql<Entrant>`
      update tournament_rounds set finished_at = ended_at, status = verdict, score = case
        when (select frozen_at from tournaments where id = tournament) is not null then score
        when verdict = 'accepted' then result end
      from ${listed(rounds)} where player_id = player and tournament_id = tournament and session_id = session
      returning player_id, tournament_id`.execute(tx.db);
    await this.#sumAgain(tx, entrants);
  }

  /** Applies some of the corrections that frozen standings have left out, and gives how many, and whom that leaves without a place. `tx` is the ledger's. */
  async amend(tx: Tx, id: string, most: number): Promise<{ rounds: number; unplaced: string[] }> {
    const { rows: entrants } = await sql<Entrant>`
      update tournament_rounds
      set score = case status when 'accepted' then (select score from sessions where id = session_id) end
      where (player_id, tournament_id, number) in (
        select player_id, tournament_id, number from tournament_rounds
        where tournament_id = ${id} and ${IS_PENDING} and status <> 'held' limit ${most})
      returning player_id, tournament_id`.execute(tx.db);
    const removed = await this.#sumAgain(tx, entrants);
    return { rounds: entrants.length, unplaced: [...new Set(removed.map(({ playerId }) => playerId))] };
  }

  /** Gives those who have no sum any more. */
  async #sumAgain(tx: Tx, entrants: readonly Entrant[]): Promise<EntryKey[]> {
    const sums = sumsOf(await roundsOf(tx.db, entrants));
    await this.#table.set(tx, sums);
    const summed = new Set(sums.map(keyText));
    const removed = entrants.map(keyOf).filter((key) => !summed.has(keyText(key)));
    await this.#table.remove(tx, removed);
    return removed;
  }

  /** From the results, except that frozen standings keep the rounds that counted then. */
  async *entriesOf(db: Db, { after, last }: PlayerRange): AsyncGenerator<NewEntry[]> {
    const key = ["player_id", "tournament_id"] as const;
    const entrants = db.selectFrom("tournament_entrants").select(key).where("player_id", "<=", last);
    for await (const page of pagesOf(entrants, key, { after: [after], size: ENTRANTS_AT_ONCE })) {
      const rows = await db
        .selectFrom(db.selectFrom("tournament_rounds").selectAll().where(isOneOf(page)).as("round"))
        .innerJoin("tournaments", "tournaments.id", "round.tournament_id")
        .innerJoin("sessions", "sessions.id", "round.session_id")
        .selectAll("round")
        .select([
          "frozen_at",
          "sessions.status as verdict",
          "sessions.score as result",
          "sessions.finished_at as ended_at",
        ])
        .execute();
      yield sumsOf(
        rows.map((row) =>
          row.frozen_at === null
            ? { ...row, finished_at: row.ended_at, score: row.verdict === "accepted" ? row.result : null }
            : row,
        ),
      );
    }
  }

  async page(db: Db, id: string, query: PageQuery, now: number): Promise<Standings> {
    // Read first, so that a page called final is never one from before the freeze.
    const { status, amendedAt, pendingRounds } = describe(await findTournament(db, id), now);
    const page = await this.#table.page(db, tournamentBoard(id), query);
    const entrants = page.entries.map(({ playerId }) => ({ player_id: playerId, tournament_id: id }));
    const rounds = await roundsOf(db, entrants);
    const byPlayer = Map.groupBy(rounds, ({ player_id }) => player_id);
    const entries = page.entries.map((entry) => ({
      ...entry,
      rounds: (byPlayer.get(entry.playerId) ?? []).map(describeRound),
    }));
    return { ...page, entries, status, amendedAt, pendingRounds, final: status === "finished" };
  }

  async entryOf(db: Db, id: string, playerId: string): Promise<TournamentDetail["entry"]> {
    if ((await roundsStarted(db, id, playerId)) === null) return null;
    const entry = await this.#table.entryOf(db, tournamentBoard(id), playerId);
    const rounds = (await roundsOf(db, [{ player_id: playerId, tournament_id: id }])).map(describeRound);
    return { rounds, score: entry?.score ?? 0, rank: entry?.rank ?? null };
  }
}

async function roundsOf(db: Db, entrants: readonly Entrant[]): Promise<RoundRow[]> {
  if (entrants.length === 0) return [];
  return db.selectFrom("tournament_rounds").selectAll().where(isOneOf(entrants)).orderBy("number").execute();
}

function keyOf({ player_id, tournament_id }: Entrant): EntryKey {
  return { board: tournamentBoard(tournament_id), playerId: player_id };
}

function describeRound({ session_id, finished_at, status, score }: RoundRow): Round {
  return { sessionId: session_id, finished: finished_at !== null, status, score };
}

/** An entry's time is that of the last round that counts. */
function sumsOf(rounds: readonly RoundRow[]): NewEntry[] {
  const sums = new Map<string, NewEntry>();
  for (const round of rounds) {
    if (round.score === null) continue;
    const key = keyOf(round);
    const { score, at } = sums.get(keyText(key)) ?? { score: 0, at: 0 };
    sums.set(keyText(key), { ...key, score: score + round.score, at: Math.max(at, round.finished_at!) });
  }
  return [...sums.values()];
}
