import type { DailyAttempt } from "../../../shared/protocol/dailies.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import { MAX_REFUND_MS } from "../../play/sessions/game-clock.ts";
import { dealOf } from "../../play/sessions/row.ts";
import type { FinishedRow } from "../../play/sessions/row.ts";
import type { ContestPlanner } from "../../play/sessions/sessions.ts";
import type { NewEntry } from "../boards/ranked-table.ts";
import type { Derivation } from "../boards/recompute.ts";
import { entryFor } from "../boards/scores.ts";
import { assertNotClosed } from "./closing.ts";
import type { Days } from "./days.ts";
import type { PlayedDay } from "./streaks.ts";

const BOARD_PREFIX = "daily/";

export function dailyBoard(dailyId: string): string {
  return BOARD_PREFIX + dailyId;
}

type DailyResult = Pick<FinishedRow, "id" | "player_id" | "contest_id" | "score" | "finished_at" | "status">;

export function dailyEntry(result: DailyResult): NewEntry {
  return entryFor(dailyBoard(result.contest_id!), result);
}

export const dailyBoards: Derivation = {
  prefix: BOARD_PREFIX,
  async *entriesOf(db, { after, last }) {
    const attempts = db
      .selectFrom("daily_attempts as attempt")
      .innerJoin("sessions", "sessions.id", "session_id")
      .select(["attempt.player_id", "daily_id", "id", "contest_id", "score", "finished_at", "status"])
      .where("attempt.player_id", "<=", last)
      .$castTo<DailyResult>();
    for await (const page of pagesOf(attempts, ["attempt.player_id", "daily_id"], { after: [after] }))
      yield page.filter(({ status }) => status === "accepted").map(dailyEntry);
  },
};

/** A player's attempts at the days of a game that start in a range, earliest first. */
export async function attemptsOf(
  db: Db,
  playerId: string,
  game: string,
  [first, last] = [0, Number.MAX_SAFE_INTEGER],
): Promise<(PlayedDay & DailyAttempt)[]> {
  const rows = await db
    .selectFrom("daily_attempts")
    .innerJoin("dailies", "dailies.id", "daily_id")
    .innerJoin("sessions", "sessions.id", "session_id")
    .select([
      "starts_at as startsAt",
      "ends_at as endsAt",
      "session_id as sessionId",
      "outcome",
      "score",
      "status",
    ])
    .where("daily_attempts.player_id", "=", playerId)
    .where("dailies.game", "=", game)
    .where((eb) => eb.between("starts_at", first, last))
    .orderBy("starts_at")
    .execute();
  return rows.map(({ outcome, score, status, ...attempt }) => ({
    ...attempt,
    result: status === null ? null : { outcome: outcome!, score: score!, status },
  }));
}

export function planAttempt({ clock, games }: GameCore, days: Days): ContestPlanner {
  const plan: ContestPlanner["plan"] = async (player, { game, preset }) => {
    const today = await days.at(game, clock.now());
    const name = presetNameOf(today.preset);
    if (preset !== undefined && preset !== name) {
      throw new ApiError("daily.wrong_preset", `Today's ${game} challenge is played in "${name}".`);
    }
    const day = await days.dealt(today);
    return {
      variant: games.storedVariant(day),
      deal: dealOf(day),
      contestId: day.id,
      contestDeal: true,
      // This binds only if the preset's time limit was raised after the day was stored.
      endsBy: day.opens_at - MAX_REFUND_MS,
      async onStored(tx, row) {
        await assertNotClosed(tx, day.id);
        if (row.started_at >= day.ends_at)
          throw new ApiError("server.unavailable", "The day has just ended. Try again.");
        const attempt = { player_id: player.id, daily_id: day.id };
        const { session_id } = await tx.db
          .insertInto("daily_attempts")
          .values({ ...attempt, session_id: row.id })
          // Changes nothing, but makes the statement return the attempt that is there.
          .onConflict((conflict) => conflict.columns(["player_id", "daily_id"]).doUpdateSet(attempt))
          .returning("session_id")
          .executeTakeFirstOrThrow();
        if (session_id !== row.id)
          throw new ApiError("daily.already_played", undefined, { sessionId: session_id });
      },
    };
  };
  return { plan };
}
