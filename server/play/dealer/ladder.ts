import type { Game } from "../../../shared/contract/game.ts";
import type { LadderProgress } from "../../../shared/protocol/dealer.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Deal } from "../sessions/deal.ts";
import { dealOf } from "../sessions/row.ts";
import type { FinishedRow } from "../sessions/row.ts";
import { stockName } from "./stock.ts";
import { briefly, dealerBusy } from "./wait.ts";
import type { Workers } from "./workers.ts";

/** Practice levels in order. Each is one deal, the same for every player of a server and on every try. */
export class Ladder {
  readonly #db: Db;
  readonly #workers: Workers;
  readonly #deals = new Map<string, Promise<Deal>>();

  constructor(db: Db, workers: Workers) {
    this.#db = db;
    this.#workers = workers;
  }

  async progress(playerId: string, game: Game): Promise<LadderProgress> {
    const levels = game.ladder?.length ?? 0;
    if (levels === 0) throw new ApiError("level.unknown", `${game.name} has no ladder.`);
    const won = await this.#db
      .selectFrom("ladder_progress")
      .select(["level", "score"])
      .where("player_id", "=", playerId)
      .where("game", "=", game.name)
      .orderBy("level")
      .execute();
    return { levels, next: Math.min(levels, (won.at(-1)?.level ?? 0) + 1), won };
  }

  async deal(playerId: string, game: Game, wanted: number | "next"): Promise<Deal> {
    const { levels, next } = await this.progress(playerId, game);
    const level = wanted === "next" ? next : wanted;
    if (!Number.isInteger(level) || level < 1 || level > levels) {
      throw new ApiError("level.unknown", `The ladder of ${game.name} has the levels 1 to ${levels}.`);
    }
    if (level > next)
      throw new ApiError("level.locked", `Level ${level} is locked. Win level ${next} first.`);

    const name = stockName(game, game.ladder![level - 1], `level-${level}`);
    let deal = this.#deals.get(name);
    if (deal === undefined) {
      deal = this.#storedDeal(name, game, level);
      this.#deals.set(name, deal);
      deal.catch(() => this.#deals.delete(name));
    }
    return briefly(deal);
  }

  /** Runs in the transaction that settles a session. */
  async record({ db }: Tx, row: FinishedRow): Promise<void> {
    const { level } = dealOf(row);
    if (row.outcome !== "won" || typeof level !== "number") return;
    const { player_id, game, score } = row;
    await db
      .insertInto("ladder_progress")
      .values({ player_id, game, level, score })
      .onConflict((conflict) =>
        conflict
          .columns(["player_id", "game", "level"])
          .doUpdateSet({ score })
          .where("ladder_progress.score", "<", score),
      )
      .execute();
  }

  async #storedDeal(name: string, game: Game, level: number): Promise<Deal> {
    const config = game.ladder![level - 1];
    const stored = this.#db.selectFrom("ladder_deals").select(["seed", "par"]).where("name", "=", name);
    if ((await stored.executeTakeFirst()) === undefined) {
      const chosen = await this.#workers.run("awaited", game, "chooseLevel", { config });
      if (chosen === null) throw dealerBusy();
      // Of nodes that choose together, all get the first one's.
      await this.#db
        .insertInto("ladder_deals")
        .values({ name, ...chosen })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    const { seed, par } = await stored.executeTakeFirstOrThrow();
    return { source: { seed, config }, proven: true, par, difficulty: null, level };
  }
}

export async function forgetLadders(db: Db, playerId: string): Promise<void> {
  await db.deleteFrom("ladder_progress").where("player_id", "=", playerId).execute();
}
