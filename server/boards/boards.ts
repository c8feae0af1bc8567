import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";
import { Calendar } from "./calendar.ts";
import { RankedTable } from "./ranked-table.ts";

export interface Boards extends Feature {
  readonly table: RankedTable;
  readonly calendar: Calendar;
}

export async function createBoards({ core }: Pick<Services, "core">): Promise<Boards> {
  return { table: new RankedTable(), calendar: new Calendar(core.settings, core.clock.now()), routes: [] };
}
