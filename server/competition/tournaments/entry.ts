import type { Accounts } from "../../accounts/accounts.ts";
import type { Db } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { ContestPlanner } from "../../play/sessions/sessions.ts";
import { findTournament, lockTournament, requirementsOf, statusOf } from "./rows.ts";
import type { TournamentRow } from "./tables.ts";

/** How many rounds a player has started, or null if they have not joined. */
export async function roundsStarted(db: Db, tournamentId: string, playerId: string): Promise<number | null> {
  const key = { player_id: playerId, tournament_id: tournamentId };
  const rounds = db
    .selectFrom("tournament_rounds")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .where((eb) => eb.and(key));
  const entrant = await db
    .selectFrom("tournament_entrants")
    .select(rounds.as("started"))
    .where((eb) => eb.and(key))
    .executeTakeFirst();
  return entrant?.started ?? null;
}

function assertMayEnter(tournament: TournamentRow, started: number | null, now: number): void {
  const status = statusOf(tournament, now);
  if (status !== "upcoming" && status !== "open") throw new ApiError("tournament.closed");
  if (started === null && tournament.entrants >= (tournament.entry_limit ?? Infinity))
    throw new ApiError("tournament.full");
}

function assertMayPlay(tournament: TournamentRow, started: number | null, now: number): void {
  assertMayEnter(tournament, started, now);
  if (now < tournament.starts_at) throw new ApiError("tournament.not_started");
  if ((started ?? 0) >= tournament.rounds) throw new ApiError("tournament.no_rounds_left");
}

/** The tournament must be locked. */
async function addEntrant(db: Db, { id, entrants }: TournamentRow, playerId: string): Promise<void> {
  await db.insertInto("tournament_entrants").values({ player_id: playerId, tournament_id: id }).execute();
  await db
    .updateTable("tournaments")
    .set({ entrants: entrants + 1 })
    .where("id", "=", id)
    .execute();
}

export function join({ store, clock }: GameCore, id: string, playerId: string): Promise<void> {
  return store.transaction(async (tx) => {
    const tournament = await lockTournament(tx, id);
    if ((await roundsStarted(tx.db, id, playerId)) !== null) return;
    assertMayEnter(tournament, null, clock.now());
    await addEntrant(tx.db, tournament, playerId);
  });
}

/** A round that starts in time gets its whole clock, so a late start scores as an early one would. */
export function planRound(
  { store, clock, games }: GameCore,
  dealer: Dealer,
  accounts: Accounts,
): ContestPlanner {
  const plan: ContestPlanner["plan"] = async (player, { tournament: id, game, preset }) => {
    if (id === undefined) throw new ApiError("request.invalid", "tournament: expected the tournament's id");
    const tournament = await findTournament(store.db, id);
    const variant = games.storedVariant(tournament);
    if (game !== tournament.game || (preset ?? variant.name) !== variant.name) {
      throw new ApiError(
        "tournament.wrong_game",
        `This tournament is ${tournament.game}, preset "${variant.name}".`,
      );
    }
    // Checked here so that a refusal wastes no deal, and again under the lock.
    assertMayPlay(tournament, await roundsStarted(store.db, id, player.id), clock.now());
    await accounts.assertEligible(player, requirementsOf(tournament));
    return {
      variant,
      deal: await dealer.rankedDeal(variant),
      contestId: id,
      async onStored(tx, row) {
        const locked = await lockTournament(tx, id);
        const started = await roundsStarted(tx.db, id, player.id);
        assertMayPlay(locked, started, row.started_at);
        if (started === null) await addEntrant(tx.db, locked, player.id);
        await tx.db
          .insertInto("tournament_rounds")
          .values({ player_id: player.id, tournament_id: id, number: (started ?? 0) + 1, session_id: row.id })
          .execute();
      },
    };
  };
  return { plan };
}
