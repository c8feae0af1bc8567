import { sql } from "kysely";
import { MODES } from "../../shared/protocol/modes.ts";
import { isAborted } from "../../shared/session/session.ts";
import type { Matches } from "../competition/matches/matches.ts";
import type { Core } from "../platform/core.ts";
import type { HotQuery } from "../platform/database/hot-query.ts";
import type { Tx } from "../platform/database/store.ts";
import { ApiError } from "../platform/http/api-error.ts";
import { MINUTE_MS } from "../platform/time/durations.ts";
import type { GameCore } from "../play/core.ts";
import type { Effect } from "../play/results/ledger.ts";
import type { Ending } from "../play/results/settlement.ts";
import type { Sessions } from "../play/sessions/sessions.ts";
import { isWalkout } from "./effort.ts";

interface Needs {
  readonly core: GameCore;
  readonly sessions: Sessions;
  readonly matches: Matches;
}

/** More than someone who is trying the games out will use. */
const FREE_WALKOUTS = 12;
/** Longer than most time limits, so that abandoning game after game adds up too. */
const FORGIVEN_EVERY_MS = 20 * MINUTE_MS;
/** It doubles with each further walkout. */
const FIRST_COOLDOWN_MS = 30_000;
const LONGEST_COOLDOWN_MS = 30 * MINUTE_MS;

/** Makes a player wait who keeps losing without a try, abandoning games or missing duels. Gives the effect that counts them. */
export function imposeCooldowns(services: Needs): Effect<Ending> {
  const { core, sessions, matches } = services;
  matches.onNoShow((tx, playerId) => countWalkouts(core, tx, [playerId]));
  sessions.checkEntriesWith(async (playerId, mode) => {
    if (MODES[mode].cooldown) await assertNotBarred(core, playerId);
  });
  return async (tx, batch) => {
    const walkouts = batch.filter(({ row, log }) => {
      // An outage may be why they never came back.
      if (row.reason === "timeout" && row.refunded_ms > 0) return false;
      const abandoned = row.reason === "timeout" && (log.at(-1)?.at ?? 0) < row.elapsed_ms / 2;
      return MODES[row.mode].cooldown && !isAborted(row) && (abandoned || isWalkout(row));
    });
    if (walkouts.length > 0)
      await countWalkouts(
        core,
        tx,
        walkouts.map(({ row }) => row.player_id),
      );
  };
}

async function countWalkouts({ clock }: Core, { db }: Tx, playerIds: readonly string[]): Promise<void> {
  const now = clock.now();
  const later = sql<number>`(case when walkouts.clear_at > ${now} then walkouts.clear_at else ${now} end) + ${FORGIVEN_EVERY_MS}`;
  const counted = await db
    .insertInto("walkouts")
    .values(playerIds.map((player_id) => ({ player_id, clear_at: now + FORGIVEN_EVERY_MS, barred_until: 0 })))
    .onConflict((conflict) => conflict.column("player_id").doUpdateSet({ clear_at: later }))
    .returning(["player_id", "clear_at"])
    .execute();
  for (const { player_id, clear_at } of counted) {
    const excess = Math.ceil((clear_at - now) / FORGIVEN_EVERY_MS) - FREE_WALKOUTS;
    if (excess <= 0) continue;
    const barred_until = now + Math.min(LONGEST_COOLDOWN_MS, FIRST_COOLDOWN_MS * 2 ** (excess - 1));
    await db.updateTable("walkouts").set({ barred_until }).where("player_id", "=", player_id).execute();
  }
}

const barOf: HotQuery<{ playerId: string }, { barred_until: number }> = (db, { playerId }) =>
  db.selectFrom("walkouts").select("barred_until").where("player_id", "=", playerId);

async function assertNotBarred({ store, clock }: Core, playerId: string): Promise<void> {
  const row = await store.first(barOf, { playerId });
  const retryAfterMs = (row?.barred_until ?? 0) - clock.now();
  if (retryAfterMs <= 0) return;
  const seconds = Math.ceil(retryAfterMs / 1000);
  const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} min` : `${seconds} s`;
  const message = `You have left too many games lately. Try again in ${wait}, or practise meanwhile.`;
  throw new ApiError("play.cooldown", message, { retryAfterMs });
}
