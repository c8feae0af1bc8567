import type { RatingBoard, RatingBoardQuery } from "../../../shared/protocol/ratings.ts";
import { isOneOf } from "../../platform/database/lists.ts";
import type { Tx } from "../../platform/database/store.ts";
import { batchSizes } from "../../platform/pacing/pace.ts";
import type { Period } from "../../platform/time/calendar.ts";
import { DAY_MS } from "../../platform/time/durations.ts";
import type { GameCore } from "../../play/core.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { playerKey } from "../../play/results/locks.ts";
import type { Boards } from "../boards/boards.ts";
import { idleMsUntilProvisional } from "./glicko.ts";
import type { RatingRow } from "./tables.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly boards: Boards;
}

/** Long enough for a holiday, and too short to sit on a rating for a season. */
const INACTIVE_AFTER_MS = 30 * DAY_MS;

/**
 * A board per preset and season, of the established players who have duelled in it lately.
 * Only the current season's is written, so an earlier one is that season's final standings.
 */
export class RatingBoards {
  readonly #services: Needs;

  constructor(services: Needs) {
    this.#services = services;
  }

  async read(game: string, query: RatingBoardQuery): Promise<RatingBoard> {
    const { core, boards } = this.#services;
    const now = core.clock.now();
    const { preset, name, edition } = core.games.boardVariant(game, query);
    const { board, season } = this.boardAt({ game, preset }, query.at ?? now);
    return {
      ...(await boards.table.page(core.store.db, board, query)),
      game,
      preset: name,
      edition,
      ...season,
      now,
    };
  }

  /** Puts a rating that has just changed on its board, or takes it off. */
  async show(tx: Tx, row: RatingRow, now: number): Promise<void> {
    const { table } = this.#services.boards;
    const { board, season } = this.boardAt(row, now);
    const key = { board, playerId: row.player_id };
    const lapses_at = row.rated_at + Math.min(INACTIVE_AFTER_MS, Math.floor(idleMsUntilProvisional(row)));
    const listed = row.rated_at >= season.startsAt && now < lapses_at && (await mayBeListed(tx, row));
    if (!listed) return table.remove(tx, [key]);
    await table.set(tx, [{ ...key, score: Math.round(row.rating), at: row.rated_at }]);
    const lapse = { player_id: row.player_id, board };
    await tx.db
      .deleteFrom("rating_lapses")
      .where((eb) => eb.and(lapse))
      .execute();
    if (lapses_at < season.endsAt)
      await tx.db
        .insertInto("rating_lapses")
        .values({ ...lapse, lapses_at })
        .execute();
  }

  /** Takes a player off this season's boards. */
  unlist(playerId: string): Promise<void> {
    const { core, ledger, boards } = this.#services;
    return ledger.transactionFor([playerKey(playerId)], async (tx) => {
      const rows = await tx.db
        .selectFrom("ratings")
        .select(["game", "preset"])
        .where("player_id", "=", playerId)
        .execute();
      const keys = rows.map((row) => ({ board: this.boardAt(row, core.clock.now()).board, playerId }));
      await boards.table.remove(tx, keys);
    });
  }

  /** Goes by the stored times, so a season's standings come out the same however late this runs. */
  async dropLapsed(): Promise<void> {
    const { core, ledger, boards } = this.#services;
    for await (const size of batchSizes()) {
      const now = core.clock.now();
      const due = await core.store.db
        .selectFrom("rating_lapses")
        .select(["player_id", "board"])
        .where("lapses_at", "<=", now)
        .limit(size)
        .execute();
      if (due.length === 0) break;
      const keys = due.map(({ player_id }) => playerKey(player_id));
      await ledger.transactionFor(keys, async (tx) => {
        const lapsed = await tx.db
          .deleteFrom("rating_lapses")
          .where(isOneOf(due))
          // A duel may have put it off meanwhile.
          .where("lapses_at", "<=", now)
          .returning(["board", "player_id as playerId"])
          .execute();
        await boards.table.remove(tx, lapsed);
      });
    }
  }

  boardAt(
    { game, preset }: Pick<RatingRow, "game" | "preset">,
    time: number,
  ): { board: string; season: Period } {
    const season = this.#services.boards.calendar.periodAt("seasonal", time);
    return { board: `rating/${game}/${preset}/${season.startsAt}`, season };
  }
}

async function mayBeListed({ db }: Tx, { player_id }: RatingRow): Promise<boolean> {
  const { banned_at, deleted_at } = await db
    .selectFrom("players")
    .select(["banned_at", "deleted_at"])
    .where("id", "=", player_id)
    .executeTakeFirstOrThrow();
  return banned_at === null && deleted_at === null;
}
