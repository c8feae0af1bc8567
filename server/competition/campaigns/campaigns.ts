import { earnedIn } from "../../../shared/levels/unlocking.ts";
import type { LeaderboardQuery } from "../../../shared/protocol/boards.ts";
import type { PackBoard } from "../../../shared/protocol/campaigns.ts";
import type { Feature } from "../../platform/core.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { variantOf } from "../../play/catalogue/offer.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { Effect, Ledger, LedgerEntry } from "../../play/results/ledger.ts";
import { recordOutcomes } from "../../play/results/outcomes.ts";
import type { Outcome } from "../../play/results/outcomes.ts";
import type { Ending, Settlement } from "../../play/results/settlement.ts";
import { dealOf } from "../../play/sessions/row.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import type { Boards } from "../boards/boards.ts";
import { LevelHistory } from "./level-history.ts";
import { offlineRoutes } from "./offline.ts";
import { boardKey, PackBoards } from "./pack-boards.ts";
import { CAMPAIGN_QUOTA, LADDER, OPERATOR_LEVELS, Packs } from "./packs.ts";
import { keyText, readWins, recordPracticeWin, recordProgress } from "./progress.ts";
import { campaignRoutes } from "./routes.ts";
import type { PackKey } from "./tables.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly sessions: Sessions;
  readonly settlement: Settlement;
  readonly dealer: Dealer;
  readonly boards: Boards;
}

export interface Campaigns extends Feature {
  /** Progress, stars, both kinds of board, and a pack's completion. */
  readonly recordLevels: Effect<LedgerEntry>;
  /** Progress on the ladders and the operator's levels. */
  readonly recordPracticeLevels: Effect<Ending>;
  readBoard(game: string, pack: string, query: LeaderboardQuery): Promise<PackBoard>;
}

export async function createCampaigns(needs: Needs): Promise<Campaigns> {
  const { core, ledger, sessions, dealer, boards } = needs;
  const { games, store, clock } = core;
  const packs = new Packs(core, dealer);
  const packBoards = new PackBoards(boards.table);
  const history = new LevelHistory(core, ledger, packBoards);
  boards.derive(packBoards);

  sessions.defineMode("campaign", {
    async plan(player, { game, pack: name, level = "next", preset, difficulty }) {
      if (name === undefined) throw new ApiError("request.invalid", "pack: a campaign game needs a pack.");
      if ((preset ?? difficulty) !== undefined)
        throw new ApiError("request.invalid", "A campaign game has a pack, and no preset or difficulty.");
      const { title, boosters } = games.pack(game, name);
      const pack = packs.find(game, name);
      await sessions.assertNoneOpenIn({ player_id: player.id, game, pack: name });
      const number = await packs.admit(player.id, pack, level);
      await core.limits.spend(CAMPAIGN_QUOTA, player.id);
      return {
        variant: variantOf(pack.game, name, 1, title, { config: null, rankedSeconds: null, boosters }),
        deal: await pack.deal(number),
        level: { pack: name, id: pack.levels[number - 1]!.id, number },
      };
    },
  });

  dealer.dealLevelsWith(async (playerId, game, level) => {
    const byName = typeof level === "string" && level !== "next";
    const pack = packs.find(game.name, byName ? OPERATOR_LEVELS : LADDER);
    const wanted = byName ? dealer.operatorLevels.numberOf(game, level) : level;
    return pack.deal(await packs.admit(playerId, pack, wanted));
  });

  /** A pack that has grown since a player completed it stays completed, unless a win in it is taken away. */
  async function completions(
    tx: Tx,
    changes: readonly LedgerEntry[],
    key: PackKey,
    won = 0,
  ): Promise<Outcome[]> {
    const { player_id: playerId, game, pack: name } = key;
    const pack = games.offer.games.get(game)?.packs.get(name);
    const count = pack?.levels.length ?? (await history.countIn(tx.db, game, name));
    const isComplete = won >= count && (!pack || earnedIn(pack, await readWins(tx.db, key)).won === count);
    const outcome = { kind: "pack", subject: `${game}/${name}`, playerId } as const;
    if (isComplete) return [{ ...outcome, value: { game, pack: name } }];
    return changes.some(({ previousStatus }) => previousStatus === "accepted")
      ? [{ ...outcome, value: null }]
      : [];
  }

  return {
    async recordLevels(tx, entries) {
      const wins = entries.filter(({ row }) => row.pack !== null && row.outcome === "won");
      if (wins.length === 0) return;
      const keyOf = ({ row: { player_id, game, pack } }: LedgerEntry): PackKey => ({
        player_id,
        game,
        pack: pack!,
      });
      const byPack = [...Map.groupBy(wins, (win) => keyText(keyOf(win))).values()];
      await recordProgress(tx.db, wins);
      await packBoards.rankLevels(tx, wins);
      const totals = await packBoards.rankPacks(
        tx,
        byPack.map(([first]) => keyOf(first!)),
      );
      const won = new Map(totals.map((total) => [keyText(total), total.won]));
      const outcomes: Outcome[] = [];
      for (const changes of byPack) {
        const key = keyOf(changes[0]!);
        outcomes.push(...(await completions(tx, changes, key, won.get(keyText(key)))));
      }
      await recordOutcomes(tx, outcomes, clock.now());
    },

    async recordPracticeLevels({ db }, endings) {
      for (const { row } of endings) {
        const level = row.outcome === "won" && row.pack === null ? dealOf(row).level : null;
        if (level === null) continue;
        const pack = typeof level === "number" ? LADDER : OPERATOR_LEVELS;
        await recordPracticeWin(
          db,
          { player_id: row.player_id, game: row.game, pack, level_id: String(level) },
          row,
        );
      }
    },

    async readBoard(gameName, name, query) {
      const { name: game } = games.game(gameName);
      const { level: number, levelId } = query;
      if (
        (query.preset ?? query.edition ?? query.at ?? query.segment) !== undefined ||
        query.period !== "all-time" ||
        query.accounts === "established"
      )
        throw new ApiError(
          "request.invalid",
          "A pack's boards are for all time and all accounts, and have no preset or segment.",
        );
      if (number !== undefined && levelId !== undefined)
        throw new ApiError("request.invalid", "Give only one of level and levelId.");
      await history.caughtUp();
      const pack = games.offer.games.get(game)?.packs.get(name);
      // The catalogue's own error names the packs that there are.
      if (!pack && !(await history.find(game, name, {}))) games.pack(game, name);
      let level: { id: string; number: number } | undefined;
      if ((number ?? levelId) !== undefined) {
        level = pack?.levels.find((each) => each.number === number || each.id === levelId);
        if (!pack || levelId !== undefined) level ??= await history.find(game, name, query);
        if (level === undefined) throw new ApiError("level.unknown", `${name} has no such level.`);
      }
      const page = await boards.table.page(store.db, boardKey(game, name, level?.id), query);
      return { ...page, game, pack: name, level: level?.number ?? null, levelId: level?.id ?? null };
    },

    routes: [...campaignRoutes(core, packs, history), ...(await offlineRoutes(needs, packs))],
    close: () => history.stop(),
  };
}
