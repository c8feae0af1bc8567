import type { Game } from "../../../shared/contract/game.ts";
import { layOut } from "../../../shared/session/deal.ts";
import type { Db } from "../../platform/database/store.ts";
import { starsByPar } from "../publishing/stars.ts";
import type { Deal } from "../sessions/deal.ts";
import { stockName } from "./stock.ts";
import { briefly, dealerBusy } from "./wait.ts";
import type { Workers } from "./workers.ts";

/** Each level of a ladder is one deal, the same for every player of a server and on every try. */
export class LadderDeals {
  readonly #db: Db;
  readonly #workers: Workers;
  readonly #deals = new Map<string, Promise<Deal>>();

  constructor(db: Db, workers: Workers) {
    this.#db = db;
    this.#workers = workers;
  }

  deal(game: Game, level: number): Promise<Deal> {
    const name = stockName(game, game.ladder![level - 1], `level-${level}`);
    let deal = this.#deals.get(name);
    if (deal === undefined) {
      deal = this.#storedDeal(name, game, level);
      this.#deals.set(name, deal);
      deal.catch(() => this.#deals.delete(name));
    }
    return briefly(deal);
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
    const source = { seed, config };
    const stars = starsByPar(game, layOut(game, source), par);
    return { source, proven: true, par, difficulty: null, level, stars };
  }
}
