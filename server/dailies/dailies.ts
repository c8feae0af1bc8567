import { entryFor } from "../boards/scores.ts";
import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";
import { dailyBoard, dailyBoards, planAttempt } from "./attempts.ts";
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
  ledger.listen(async (tx, { row, previousStatus }) => {
    if (row.mode !== "daily") return;
    const entries = [entryFor(dailyBoard(row.contest_id!), row)];
    if (row.status === "accepted") await boards.table.set(tx, entries);
    else if (previousStatus === "accepted") await boards.table.remove(tx, entries);
  });
  return { routes: dailyRoutes(core, days, boards.table) };
}
