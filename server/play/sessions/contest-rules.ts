import { sql } from "kysely";
import type { Expression } from "kysely";
import type { Game } from "../../../shared/contract/game.ts";
import { versionsPlayedAlike } from "../../../shared/contract/versions.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import type { Db, Store } from "../../platform/database/store.ts";
import type { SessionRow } from "./tables.ts";

type ContestRules = Pick<SessionRow, "rules_version" | "scoring">;

const rulesOfAnySession: HotQuery<{ contestId: string }, ContestRules> = (db, { contestId }) =>
  db.selectFrom("sessions").select(["rules_version", "scoring"]).where("contest_id", "=", contestId).limit(1);

/** A contest's first session settles these for all the others, whatever is upgraded meanwhile. */
export function rulesOfContest(store: Store, db: Db, contestId: string): Promise<ContestRules | undefined> {
  return store.first(rulesOfAnySession, { contestId }, db);
}

/** Whether a deal that is proven today is winnable under the rules of a contest that has begun. */
export function takesNewDeals(game: Game, contestId: Expression<unknown>): Expression<boolean> {
  return sql`(select rules_version from sessions where contest_id = ${contestId} limit 1)
    in (${sql.join(versionsPlayedAlike(game))})`;
}

/** Moves a session that is being stored into a contest, and under its rules. */
export async function enterContest(store: Store, db: Db, row: SessionRow, contestId: string): Promise<void> {
  const changes = { contest_id: contestId, ...(await rulesOfContest(store, db, contestId)) };
  await db.updateTable("sessions").set(changes).where("id", "=", row.id).execute();
  Object.assign(row, changes);
}
