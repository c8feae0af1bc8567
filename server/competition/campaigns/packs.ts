import type { Game } from "../../../shared/contract/game.ts";
import { earnedIn, isMet, progressIn } from "../../../shared/levels/unlocking.ts";
import type { PackOrder, Wins } from "../../../shared/levels/unlocking.ts";
import type { PackProgress } from "../../../shared/protocol/campaigns.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import { pace } from "../../platform/pacing/pace.ts";
import type { Pack } from "../../play/catalogue/offer.ts";
import { readLevel } from "../../play/catalogue/stored-levels.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import { openSessionIn } from "../../play/sessions/attempt.ts";
import type { Deal } from "../../play/sessions/deal.ts";
import { readWins } from "./progress.ts";

/** The packs that are played in practice. No published pack can have such a name. */
export const LADDER = "@ladder";
export const OPERATOR_LEVELS = "@levels";

/** Per player, online and offline together, since each game is kept for good. It is one every 17 seconds, all day. */
export const CAMPAIGN_QUOTA: Limit = {
  name: "campaign-games",
  points: 5000,
  seconds: 86_400,
  message: "You have played 5,000 levels within a day. Other games can still be played.",
};

/** Levels in order, whether they were published, came with the game or were put in the operator's folder. */
export interface PlayablePack extends PackOrder {
  readonly game: Game;
  deal(number: number): Promise<Deal> | Deal;
}

/** Finds packs, and says which of their levels a player may play. */
export class Packs {
  readonly #core: GameCore;
  readonly #dealer: Dealer;

  constructor(core: GameCore, dealer: Dealer) {
    this.#core = core;
    this.#dealer = dealer;
  }

  find(gameName: string, name: string): PlayablePack {
    const { games, store } = this.#core;
    const { game } = games.offered(gameName);
    const { ladderDeals, operatorLevels } = this.#dealer;
    if (name === LADDER) {
      if (!game.ladder?.length) throw new ApiError("level.unknown", `${game.name} has no ladder.`);
      const levels = game.ladder.map((_, index) => ({ id: String(index + 1), number: index + 1 }));
      const deal = (number: number): Promise<Deal> => ladderDeals.deal(game, number);
      return { game, name, unlock: "in-order", requires: null, levels, deal };
    }
    if (name === OPERATOR_LEVELS) {
      const levels = operatorLevels.of(game).map((level, index) => ({ id: level.name, number: index + 1 }));
      const deal = (number: number): Deal => operatorLevels.deal(levels[number - 1]!.id);
      return { game, name, unlock: "all", requires: null, levels, deal };
    }
    const pack = games.pack(gameName, name);
    return {
      ...pack,
      async deal(number) {
        const level = pack.levels[number - 1]!;
        return levelDeal(pack, level, await readLevel(store.db, level));
      },
    };
  }

  /** In each of some packs of one game. */
  async progress(playerId: string, packs: readonly (PackOrder & { game: Game })[]): Promise<PackProgress[]> {
    const { games, store } = this.#core;
    const read = new Map<string, Wins>();
    const progress: PackProgress[] = [];
    for (const pack of packs) {
      const key = { player_id: playerId, game: pack.game.name, pack: pack.name };
      async function winsIn(name: string): Promise<Wins> {
        if (!read.has(name)) read.set(name, await readWins(store.db, { ...key, pack: name }));
        return read.get(name)!;
      }
      const { requires } = pack;
      const required = requires && games.offer.games.get(key.game)?.packs.get(requires.pack);
      const met = !required || isMet(requires, earnedIn(required, await winsIn(required.name)));
      const open = await openSessionIn(store.db, key);
      progress.push(progressIn(pack, await winsIn(pack.name), met, open?.id ?? null));
      if (packs.length > 1) await pace();
    }
    return progress;
  }

  /** The number of the level that a start asks for. Throws unless it is open to the player. */
  async admit(playerId: string, pack: PlayablePack, wanted: unknown): Promise<number> {
    if (wanted !== "next" && typeof wanted !== "number")
      throw new ApiError("request.invalid", 'level: expected the number of a level, or "next".');
    const { levels, next, unlocked } = (await this.progress(playerId, [pack]))[0]!;
    const level = levels[(wanted === "next" ? next : wanted) - 1];
    if (level === undefined) {
      const title = pack.name === LADDER ? `The ladder of ${pack.game.name}` : pack.name;
      throw new ApiError("level.unknown", `${title} has the levels 1 to ${levels.length}.`);
    }
    if (!unlocked) throw packLocked(pack);
    if (!level.unlocked)
      throw new ApiError("level.locked", `Level ${level.number} is locked. Win level ${next} first.`);
    return level.number;
  }
}

function packLocked({ name, requires }: Pick<PackOrder, "name" | "requires">): ApiError {
  const task = requires!.stars === undefined ? "Win every level" : `Earn ${requires!.stars} stars`;
  return new ApiError(
    "level.locked",
    `The pack "${name}" is locked. ${task} in "${requires!.pack}" to open it.`,
  );
}

/** `pieces` is the level as it is stored. */
export function levelDeal(
  { hints }: Pick<Pack, "hints">,
  { number, par, stars }: Pick<Pack["levels"][number], "number" | "par" | "stars">,
  pieces: unknown,
): Deal {
  return { source: { level: pieces }, proven: true, par, difficulty: null, level: number, stars, hints };
}
