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
import { isEntryOf } from "../boards/ranked-table.ts";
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

  /** Puts ratings that have just changed on their boards, or takes them off. Each may come only once. */
  async show(tx: Tx, rows: readonly RatingRow[], now: number): Promise<void> {
    const { table } = this.#services.boards;
    const welcome = await mayBeListed(tx, rows);
    const listings = rows.map((row) => {
      const { board, season } = this.boardAt(row, now);
      const lapses_at = row.rated_at + Math.min(INACTIVE_AFTER_MS, Math.floor(idleMsUntilProvisional(row)));
      return {
        entry: { board, playerId: row.player_id, score: Math.round(row.rating), at: row.rated_at },
        lapse: lapses_at < season.endsAt ? { player_id: row.player_id, board, lapses_at } : null,
        isListed: row.rated_at >= season.startsAt && now < lapses_at && welcome.has(row.player_id),
      };
    });
    await table.remove(
      tx,
      listings.flatMap(({ entry, isListed }) => (isListed ? [] : entry)),
    );
    const listed = listings.filter(({ isListed }) => isListed);
    if (listed.length === 0) return;
    const entries = listed.map(({ entry }) => entry);
    await table.set(tx, entries);
    await tx.db.deleteFrom("rating_lapses").where(isEntryOf(entries)).execute();
    const lapses = listed.flatMap(({ lapse }) => lapse ?? []);
    if (lapses.length > 0) await tx.db.insertInto("rating_lapses").values(lapses).execute();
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

async function mayBeListed({ db }: Tx, rows: readonly RatingRow[]): Promise<Set<string>> {
  const players = await db
    .selectFrom("players")
    .select("id")
    .where(
      "id",
      "in",
      rows.map(({ player_id }) => player_id),
    )
    .where("banned_at", "is", null)
    .where("deleted_at", "is", null)
    .execute();
  return new Set(players.map(({ id }) => id));
}
