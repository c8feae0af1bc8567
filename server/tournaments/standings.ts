import type { PageQuery } from "../../shared/protocol/boards.ts";
import type { Round, Standings, TournamentDetail } from "../../shared/protocol/tournaments.ts";
import type { NewEntry, RankedTable } from "../boards/ranked-table.ts";
import type { Derivation } from "../boards/recompute.ts";
import type { Db, Tx } from "../database/store.ts";
import type { LedgerEntry } from "../results/ledger.ts";
import { roundsStarted } from "./entry.ts";
import { findTournament } from "./rows.ts";
import type { TournamentTables } from "./tables.ts";

type RoundRow = TournamentTables["tournament_rounds"];

const BOARD_PREFIX = "tournament/";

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

  async record(tx: Tx, { row }: LedgerEntry): Promise<void> {
    if (row.mode !== "tournament") return;
    const { id, frozen_at } = await findTournament(tx.db, row.contest_id!);
    if (frozen_at !== null) return;
    await tx.db
      .updateTable("tournament_rounds")
      .set({ finished_at: row.finished_at, score: row.status === "accepted" ? row.score : null })
      .where((eb) => eb.and({ player_id: row.player_id, tournament_id: id, session_id: row.id }))
      .execute();
    const sums = sumsOf(await roundsOf(tx.db, id, [row.player_id]));
    if (sums.length > 0) await this.#table.set(tx, sums);
    else await this.#table.remove(tx, [{ board: tournamentBoard(id), playerId: row.player_id }]);
  }

  /** From the results, except that frozen standings keep the rounds that counted then. */
  async entriesOf(db: Db, playerId: string): Promise<NewEntry[]> {
    const rows = await db
      .selectFrom("tournament_rounds as round")
      .innerJoin("tournaments", "tournaments.id", "round.tournament_id")
      .innerJoin("sessions", "sessions.id", "round.session_id")
      .selectAll("round")
      .select([
        "frozen_at",
        "sessions.status",
        "sessions.score as result",
        "sessions.finished_at as ended_at",
      ])
      .where("round.player_id", "=", playerId)
      .execute();
    return sumsOf(
      rows.map((row) =>
        row.frozen_at === null
          ? { ...row, finished_at: row.ended_at, score: row.status === "accepted" ? row.result : null }
          : row,
      ),
    );
  }

  async page(db: Db, id: string, query: PageQuery): Promise<Standings> {
    // Read first, so that a page called final is never one from before the freeze.
    const { frozen_at } = await findTournament(db, id);
    const page = await this.#table.page(db, tournamentBoard(id), query);
    const rounds = await roundsOf(
      db,
      id,
      page.entries.map(({ playerId }) => playerId),
    );
    const byPlayer = Map.groupBy(rounds, ({ player_id }) => player_id);
    const entries = page.entries.map((entry) => ({
      ...entry,
      rounds: (byPlayer.get(entry.playerId) ?? []).map(describeRound),
    }));
    return { ...page, entries, final: frozen_at !== null };
  }

  async entryOf(db: Db, id: string, playerId: string): Promise<TournamentDetail["entry"]> {
    if ((await roundsStarted(db, id, playerId)) === null) return null;
    const entry = await this.#table.entryOf(db, tournamentBoard(id), playerId);
    const rounds = (await roundsOf(db, id, [playerId])).map(describeRound);
    return { rounds, score: entry?.score ?? 0, rank: entry?.rank ?? null };
  }
}

async function roundsOf(db: Db, id: string, playerIds: readonly string[]): Promise<RoundRow[]> {
  if (playerIds.length === 0) return [];
  return db
    .selectFrom("tournament_rounds")
    .selectAll()
    .where("player_id", "in", playerIds)
    .where("tournament_id", "=", id)
    .orderBy("number")
    .execute();
}

function describeRound({ session_id, finished_at, score }: RoundRow): Round {
  return { sessionId: session_id, finished: finished_at !== null, score };
}

/** One player's entries. An entry's time is that of the last round that counts. */
function sumsOf(rounds: readonly RoundRow[]): NewEntry[] {
  const sums = new Map<string, NewEntry>();
  for (const { tournament_id, player_id, score, finished_at } of rounds) {
    if (score === null) continue;
    const board = tournamentBoard(tournament_id);
    const before = sums.get(board) ?? { score: 0, at: 0 };
    sums.set(board, {
      board,
      playerId: player_id,
      score: before.score + score,
      at: Math.max(before.at, finished_at!),
    });
  }
  return [...sums.values()];
}
