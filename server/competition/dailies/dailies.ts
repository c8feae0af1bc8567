import { MODES } from "../../../shared/protocol/modes.ts";
import type { Services } from "../../app/services.ts";
import type { Feature } from "../../platform/core.ts";
import type { Tx } from "../../platform/database/store.ts";
import { dailyBoards, dailyEntry, planAttempt } from "./attempts.ts";
import { closeEndedDays } from "./closing.ts";
import { Days } from "./days.ts";
import { dailyRoutes } from "./routes.ts";

export interface Dailies extends Feature {
  /** Has the rest of today played on new deals, and gives back the attempts that are open on the old ones. */
  withdrawTodays(tx: Tx): Promise<void>;
}

const CLOSE_EVERY_MS = 1000;

export async function createDailies({
  core,
  ledger,
  sessions,
  dealer,
  boards,
}: Pick<Services, "core" | "ledger" | "sessions" | "dealer" | "boards">): Promise<Dailies> {
  const days = new Days(core, boards.calendar, dealer);
  sessions.defineMode("daily", planAttempt(core, days));
  core.jobs.add({ name: "dailies", everyMs: CLOSE_EVERY_MS, shared: true, run: () => closeEndedDays(core) });
  boards.derive(dailyBoards);
  ledger.listenToBatches(async (tx, entries) => {
    const rows = entries.map(({ row }) => row).filter(({ mode }) => MODES[mode].board === "daily");
    await boards.table.set(tx, rows.filter(({ status }) => status === "accepted").map(dailyEntry));
    await boards.table.remove(tx, rows.filter(({ status }) => status === "void").map(dailyEntry));
  });
  return { routes: dailyRoutes(core, days, boards.table), withdrawTodays: (tx) => days.withdrawTodays(tx) };
}
