import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";
import { dailyBoards, dailyEntry, planAttempt } from "./attempts.ts";
import { Days } from "./days.ts";
import { dailyRoutes } from "./routes.ts";

export type Dailies = Feature;

export async function createDailies({
  core,
  ledger,
  sessions,
  dealer,
  boards,
}: Pick<Services, "core" | "ledger" | "sessions" | "dealer" | "boards">): Promise<Dailies> {
  const days = new Days(core, boards.calendar, dealer);
  sessions.defineMode("daily", planAttempt(core, days));
  boards.derive(dailyBoards);
  ledger.listenToBatches(async (tx, entries) => {
    const rows = entries.map(({ row }) => row).filter(({ mode }) => mode === "daily");
    await boards.table.set(tx, rows.filter(({ status }) => status === "accepted").map(dailyEntry));
    await boards.table.remove(tx, rows.filter(({ status }) => status === "void").map(dailyEntry));
  });
  return { routes: dailyRoutes(core, days, boards.table) };
}
