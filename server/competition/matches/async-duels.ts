import { sql } from "kysely";
import type { RawBuilder } from "kysely";
import { nearestEntry } from "../../../rooms/pairing.ts";
import { lock } from "../../platform/database/dialect.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import { enterContest, takesNewDeals } from "../../play/sessions/contest-rules.ts";
import type { Planner } from "../../play/sessions/sessions.ts";
import type { SessionRow } from "../../play/sessions/tables.ts";
import type { Ratings } from "../ratings/ratings.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { IS_WAITING, newEntrant, newMatch } from "./rows.ts";

interface Needs {
  readonly core: GameCore;
  readonly dealer: Dealer;
  readonly ratings: Ratings;
}

/** A long day's play with nobody else about. */
const MAX_WAITING_ENTRIES = 50;

/** A ban or a deletion withdraws the player's entries only a moment after it is stored. */
const OPENER_IN_GOOD_STANDING = sql<boolean>`(
  select banned_at is null and deleted_at is null from players where players.id = opener_id)`;

/** Players under a hold meet only each other. */
function isHeldAlike(playerId: string): RawBuilder<boolean> {
  return sql`(select under_hold from players where players.id = opener_id)
    = (select under_hold from players where players.id = ${playerId})`;
}

export async function waitingEntriesOf(db: Db, playerId: string): Promise<string[]> {
  const rows = await db
    .selectFrom("matches")
    .select("id")
    .where("opener_id", "=", playerId)
    .where(IS_WAITING)
    .execute();
  return rows.map(({ id }) => id);
}

/** The player gets a deal of their own at once, and takes up the nearest waiting entry or leaves one. */
export function asyncDuelPlanner({ core, dealer, ratings }: Needs, lifecycle: Lifecycle): Planner {
  return async (player, variant) => {
    const skill = await ratings.current(player.id, variant);
    return {
      deal: await dealer.rankedDeal(variant),
      async onStored(tx, session) {
        // Or two who start together would each leave an entry, and never meet.
        await lock(tx.db, "asyncDuels", `${session.game}/${session.preset}`);
        const id =
          (await entryToTakeUp(core, tx, session, skill.rating)) ??
          (await openEntry(tx, session, skill.rating));
        await lifecycle.changeIn(tx, id, async (match) => {
          if (match.row.phase !== "waiting") throw new ApiError("server.unavailable");
          if (match.entrants.length > 0) match.set({ phase: "playing" });
          await match.add({
            ...newEntrant(id, player.id, session.started_at),
            ...skill,
            ready: 1,
            session_id: session.id,
          });
        });
        await enterContest(core.store, tx.db, session, id);
      },
    };
  };
}

async function entryToTakeUp(
  { clock, games }: GameCore,
  { db }: Tx,
  session: SessionRow,
  rating: number,
): Promise<string | undefined> {
  const now = clock.now();
  // They are few: a player leaves an entry only where nobody else's is near.
  const entries = await db
    .selectFrom("matches")
    .select(["id", "opener_rating as rating", "created_at as createdAt"])
    .where(IS_WAITING)
    .where("game", "=", session.game)
    .where("preset", "=", session.preset)
    .where("opener_id", "<>", session.player_id)
    .where("due_at", ">", now)
    .where(OPENER_IN_GOOD_STANDING)
    .where(isHeldAlike(session.player_id))
    .where(takesNewDeals(games.game(session.game), sql.ref("matches.id")))
    .$narrowType<{ rating: number }>()
    .execute();
  return nearestEntry(entries, rating, now)?.id;
}

async function openEntry({ db }: Tx, session: SessionRow, rating: number): Promise<string> {
  if ((await waitingEntriesOf(db, session.player_id)).length >= MAX_WAITING_ENTRIES)
    throw new ApiError("match.too_many_entries");
  const match = newMatch("async-duel", session, session.started_at);
  await db
    .insertInto("matches")
    .values({ ...match, opener_id: session.player_id, opener_rating: rating, starts_at: session.started_at })
    .execute();
  return match.id;
}
