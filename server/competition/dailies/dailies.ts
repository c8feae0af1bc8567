import { MODES } from "../../../shared/protocol/modes.ts";
import type { Accounts } from "../../accounts/accounts.ts";
import type { Feature } from "../../platform/core.ts";
import type { Tx } from "../../platform/database/store.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { Effect, LedgerEntry } from "../../play/results/ledger.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import type { Boards } from "../boards/boards.ts";
import { dailyBoards, dailyEntry, planAttempt } from "./attempts.ts";
import { closeEndedDays } from "./closing.ts";
import { Days } from "./days.ts";
import { dailyRoutes } from "./routes.ts";

interface Needs {
  readonly core: GameCore;
  readonly accounts: Accounts;
  readonly sessions: Sessions;
  readonly dealer: Dealer;
  readonly boards: Boards;
}

export interface Dailies extends Feature {
  readonly rankAttempts: Effect<LedgerEntry>;
  /** Has the rest of today played on new deals, and gives back the attempts that are open on the old ones. */
  withdrawTodays(tx: Tx): Promise<void>;
}

const CLOSE_EVERY_MS = 1000;

export async function createDailies({ core, accounts, sessions, dealer, boards }: Needs): Promise<Dailies> {
  const days = new Days(core, boards.calendar, dealer);
  const planner = planAttempt(core, days);
  sessions.defineMode("daily", {
    ...planner,
    async plan(player, request) {
      const { dailyEstablished: established, dailyClaim: claim = null } = core.settings;
      await accounts.assertEligible(player, { established, claim });
      return planner.plan(player, request);
    },
  });
  core.jobs.add({ name: "dailies", everyMs: CLOSE_EVERY_MS, shared: true, run: () => closeEndedDays(core) });
  boards.derive(dailyBoards);
  const rankAttempts: Effect<LedgerEntry> = async (tx, entries) => {
    const rows = entries.map(({ row }) => row).filter(({ mode }) => MODES[mode].board === "daily");
    await boards.table.set(tx, rows.filter(({ status }) => status === "accepted").map(dailyEntry));
    await boards.table.remove(tx, rows.filter(({ status }) => status !== "accepted").map(dailyEntry));
  };
  return {
    rankAttempts,
    routes: dailyRoutes(core, days, boards.table),
    withdrawTodays: (tx) => days.withdrawTodays(tx),
  };
}
