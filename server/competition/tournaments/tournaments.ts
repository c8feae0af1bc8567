import type { Player } from "../../../shared/protocol/accounts.ts";
import type { PageQuery } from "../../../shared/protocol/boards.ts";
import type {
  NewTournament,
  Standings,
  Tournament,
  TournamentDetail,
  TournamentList,
  TournamentsQuery,
} from "../../../shared/protocol/tournaments.ts";
import type { Accounts } from "../../accounts/accounts.ts";
import { audit, auditProgress } from "../../platform/audit/audit.ts";
import { inSnapshot } from "../../platform/database/reader.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { keepNothing } from "../../platform/http/idempotency.ts";
import type { Keep } from "../../platform/http/idempotency.ts";
import { randomId } from "../../platform/ids.ts";
import { BATCH_ROWS, batchSizes, pace } from "../../platform/pacing/pace.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { Effect, Ledger, LedgerEntry } from "../../play/results/ledger.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import type { Boards } from "../boards/boards.ts";
import { closeEnded, endNow, freezeReviewed, undoEarlyClosings } from "./closing.ts";
import { join, planRound } from "./entry.ts";
import { amendPlaces, announcePlaces } from "./places.ts";
import { describe, findTournament, listTournaments, requirementsOf, termsFor, UNPLAYED } from "./rows.ts";
import { Schedules } from "./schedules.ts";
import { TournamentBoards } from "./standings.ts";
import type { TournamentRow } from "./tables.ts";

interface Needs {
  readonly core: GameCore;
  readonly accounts: Accounts;
  readonly ledger: Ledger;
  readonly sessions: Sessions;
  readonly dealer: Dealer;
  readonly boards: Boards;
}

/** Requests are taken as the schemas of shared/protocol/tournaments.ts give them. An `address` is for the audit log. */
export interface Tournaments {
  readonly sumRounds: Effect<LedgerEntry>;
  readonly schedules: Schedules;
  create(request: NewTournament, address?: string, keep?: Keep<Tournament>): Promise<Tournament>;
  list(query: TournamentsQuery): Promise<TournamentList>;
  get(id: string, playerId?: string): Promise<TournamentDetail>;
  join(id: string, player: Player): Promise<TournamentDetail>;
  standings(id: string, query: PageQuery): Promise<Standings>;
  /** All the standings as they are at one moment, in pages that let other work run. */
  allStandings(id: string): AsyncIterable<Standings>;
  /** Lets no more rounds start. The review window begins once the open ones have ended. */
  end(id: string, address?: string): Promise<Tournament>;
  /** Brings final standings into line with the corrections made since. If it is cut short, calling it again does the rest. */
  amend(id: string, address?: string): Promise<Tournament>;
  /** Forgets the rounds that are open, whose sessions are about to be voided through no fault of their players. */
  giveBackOpenRounds(tx: Tx): Promise<void>;
}

/** The review window and the next announcement wait for this. Starts and ends follow the clock exactly. */
const TEND_EVERY_MS = 3000;

export function createTournaments({ core, accounts, ledger, sessions, dealer, boards }: Needs): Tournaments {
  const { store, clock, games, jobs } = core;
  const standings = new TournamentBoards(boards.table);
  const schedules = new Schedules(core);
  sessions.defineMode("tournament", planRound(core, dealer, accounts));
  boards.derive(standings);
  jobs.add({
    name: "tournaments",
    everyMs: TEND_EVERY_MS,
    shared: true,
    async run() {
      await schedules.announceDue();
      await conclude();
    },
  });
  jobs.add({
    name: "tournament places",
    everyMs: TEND_EVERY_MS,
    shared: true,
    run: () => announcePlaces(core, boards.table),
  });

  async function conclude(): Promise<void> {
    await undoEarlyClosings(core);
    await closeEnded(core);
    await freezeReviewed({ store, clock: core.cautiousClock }, ledger);
  }

  const tournaments: Tournaments = {
    schedules,
    sumRounds: (tx, entries) => standings.record(tx, entries),
    async create(request, address, keep = keepNothing) {
      const now = clock.now();
      const { startsAt = now, endsAt } = request;
      if (endsAt <= Math.max(now, startsAt)) {
        throw new ApiError("request.invalid", "endsAt: must be in the future, and after the start");
      }
      const row: TournamentRow = {
        ...termsFor(games, request),
        id: randomId(),
        schedule_id: null,
        starts_at: startsAt,
        ends_at: endsAt,
        ...UNPLAYED,
      };
      return store.transaction(async (tx) => {
        await tx.db.insertInto("tournaments").values(row).execute();
        await audit(tx.db, {
          action: "tournament.create",
          at: now,
          address,
          subject: row.id,
          details: { name: row.name },
        });
        return keep(tx, describe({ ...row, pending_rounds: 0 }, now));
      });
    },
    list: (query) => listTournaments(store.db, query, clock.now()),
    async get(id, playerId) {
      const row = await findTournament(store.db, id);
      const entry = playerId === undefined ? null : await standings.entryOf(store.db, id, playerId);
      const now = clock.now();
      return { ...describe(row, now), entry, now };
    },
    async join(id, player) {
      await accounts.assertEligible(player, requirementsOf(await findTournament(store.db, id)));
      await join(core, id, player.id);
      return tournaments.get(id, player.id);
    },
    standings: (id, query) => standings.page(store.db, id, query, clock.now()),
    allStandings: (id) =>
      inSnapshot(core.settings, async function* (db) {
        const now = clock.now();
        let cursor: string | undefined;
        do {
          const page = await standings.page(db, id, { limit: BATCH_ROWS, cursor }, now);
          yield page;
          cursor = page.next ?? undefined;
          await pace();
        } while (cursor !== undefined);
      }),
    async end(id, address) {
      await store.transaction(async (tx) => {
        await endNow(core, tx, id);
        const { name } = await findTournament(tx.db, id);
        await audit(tx.db, {
          action: "tournament.end",
          at: clock.now(),
          address,
          subject: id,
          details: { name },
        });
      });
      await conclude();
      return describe(await findTournament(store.db, id), clock.now());
    },
    async giveBackOpenRounds({ db }) {
      await db.deleteFrom("tournament_rounds").where("finished_at", "is", null).execute();
    },
    async amend(id, address) {
      const { name, frozen_at } = await findTournament(store.db, id);
      if (frozen_at === null) throw new ApiError("tournament.not_final");
      const at = clock.now();
      const details = { name, rounds: 0 };
      const entry = await audit(store.db, { action: "tournament.amend", at, address, subject: id, details });
      for await (const size of batchSizes()) {
        const more = await ledger.transaction(async (tx) => {
          const { rounds, unplaced } = await standings.amend(tx, id, size);
          if (rounds === 0) return false;
          details.rounds += rounds;
          await amendPlaces(tx, id, unplaced, at);
          await auditProgress(tx.db, entry, details);
          return true;
        });
        if (!more) break;
      }
      return describe(await findTournament(store.db, id), clock.now());
    },
  };
  return tournaments;
}
