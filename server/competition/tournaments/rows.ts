import { sql } from "kysely";
import type { Expression } from "kysely";
import type {
  NewTournament,
  Tournament,
  TournamentList,
  TournamentsQuery,
  TournamentStatus,
} from "../../../shared/protocol/tournaments.ts";
import type { EntryRequirements } from "../../accounts/trust.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { makeTimeCursor, parseTimeCursor } from "../../platform/http/paging.ts";
import type { Catalogue } from "../../play/catalogue/catalogue.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import type { Terms, TournamentRow } from "./tables.ts";

/** The columns that a tournament starts with. */
export const UNPLAYED = {
  entrants: 0,
  closed_at: null,
  review_ends_at: null,
  frozen_at: null,
  amended_at: null,
  unannounced: null,
} as const;

/** As `unannounced`, before any place has been announced. */
export const FROM_THE_TOP = "top";

/** Rounds that are held, or that count otherwise than their status says. Written as its index has it, for SQLite. */
export const IS_PENDING = sql<boolean>`(status = 'held' or (status = 'accepted') = (score is null))`;

const PENDING_ROUNDS = sql<number>`(
  select count(*) from tournament_rounds where tournament_id = tournaments.id and ${IS_PENDING})`.as(
  "pending_rounds",
);

type CountedRow = TournamentRow & { pending_rounds: number };

export function termsFor(games: Catalogue, request: Omit<NewTournament, "startsAt" | "endsAt">): Terms {
  const { name, game, rounds, entryLimit = null } = request;
  return {
    name,
    game,
    preset: games.rankedVariant(game, request.preset).preset,
    rounds,
    entry_limit: entryLimit,
    require_established: Number(request.requireEstablished ?? false),
    require_claim: request.requireClaim ?? null,
  };
}

type DescribedTerms = Pick<
  Tournament,
  "name" | "game" | "preset" | "rounds" | "entryLimit" | "requireEstablished" | "requireClaim"
>;

export function describeTerms(terms: Terms): DescribedTerms {
  const { name, game, preset, rounds, entry_limit: entryLimit, require_claim: requireClaim } = terms;
  return {
    name,
    game,
    preset: presetNameOf(preset),
    rounds,
    entryLimit,
    requireEstablished: terms.require_established === 1,
    requireClaim,
  };
}

export function requirementsOf({ require_established, require_claim }: Terms): EntryRequirements {
  return { established: require_established === 1, claim: require_claim };
}

export function statusOf(
  { starts_at, ends_at, closed_at, frozen_at }: TournamentRow,
  now: number,
): TournamentStatus {
  // Calling one off moves both its start and its end to that moment.
  if (starts_at === ends_at) return "cancelled";
  if (frozen_at !== null) return "finished";
  if (closed_at !== null) return "provisional";
  if (now >= ends_at) return "closing";
  return now >= starts_at ? "open" : "upcoming";
}

export function describe(row: CountedRow, now: number): Tournament {
  return {
    id: row.id,
    ...describeTerms(row),
    entrants: row.entrants,
    startsAt: row.starts_at,
    endsAt: row.ends_at,
    status: statusOf(row, now),
    pendingRounds: row.pending_rounds,
    reviewEndsAt: row.review_ends_at,
    frozenAt: row.frozen_at,
    amendedAt: row.amended_at,
    scheduleId: row.schedule_id,
  };
}

const notFound = (): ApiError => new ApiError("tournament.not_found");

export function findTournament(db: Db, id: string): Promise<CountedRow> {
  return db
    .selectFrom("tournaments")
    .selectAll()
    .select(PENDING_ROUNDS)
    .where("id", "=", id)
    .executeTakeFirstOrThrow(notFound);
}

/** Joining, starting a round, ending and closing all hold this lock, so each sees what the others did. */
export function lockTournament({ db }: Tx, id: string): Promise<TournamentRow> {
  return db
    .selectFrom("tournaments")
    .selectAll()
    .where("id", "=", id)
    .forUpdate()
    .executeTakeFirstOrThrow(notFound);
}

/** The rows from a list's cursor on, in the order of a time and then the id. */
export function fromCursor(
  timeColumn: string,
  direction: "asc" | "desc",
  cursor: string,
): Expression<boolean> {
  const [time, id] = parseTimeCursor(cursor);
  return sql`(${sql.ref(timeColumn)}, id) ${direction === "asc" ? sql`>=` : sql`<=`} (${time}, ${id})`;
}

export async function listTournaments(
  db: Db,
  { show, game, limit, cursor }: TournamentsQuery,
  now: number,
): Promise<TournamentList> {
  const direction = show === "current" ? "asc" : "desc";
  const rows = await db
    .selectFrom("tournaments")
    .selectAll()
    .select(PENDING_ROUNDS)
    .whereRef("starts_at", show === "cancelled" ? "=" : "<", "ends_at")
    .$if(show !== "cancelled", (query) =>
      query.where("closed_at", show === "current" ? "is" : "is not", null),
    )
    .$if(game !== undefined, (query) => query.where("game", "=", game!))
    .$if(cursor !== undefined, (query) => query.where(fromCursor("ends_at", direction, cursor!)))
    .orderBy("ends_at", direction)
    .orderBy("id", direction)
    .limit(limit + 1)
    .execute();
  const beyond = rows[limit];
  return {
    tournaments: rows.slice(0, limit).map((row) => describe(row, now)),
    next: beyond ? makeTimeCursor(beyond.ends_at, beyond.id) : null,
    now,
  };
}
