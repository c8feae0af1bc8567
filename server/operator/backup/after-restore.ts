import type { Dailies } from "../../competition/dailies/dailies.ts";
import type { Tournaments } from "../../competition/tournaments/tournaments.ts";
import { audit } from "../../platform/audit/audit.ts";
import { markOrigin, originOf } from "../../platform/database/origin.ts";
import type { Tx } from "../../platform/database/store.ts";
import { inBatches } from "../../platform/pacing/pace.ts";
import { StartupError } from "../../platform/settings.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { SETTLED_AT_ONCE } from "../../play/results/weights.ts";
import { modeHas } from "../../play/sessions/mode-conditions.ts";
import type { SessionRow } from "../../play/sessions/tables.ts";
import { skipLostNumbers } from "../feed/numbering.ts";
import { pauseAfterRestore } from "../webhooks/endpoints.ts";
import { NOT_CARRIED_OVER, ROLLED_BACK } from "./backup.ts";
import { carryOver } from "./carry-over.ts";
import type { CarryOverNeeds } from "./carry-over.ts";

interface Needs extends CarryOverNeeds {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly dealer: Dealer;
  readonly dailies: Dailies;
  readonly tournaments: Tournaments;
}

/**
 * Runs before a server serves. In a restored database, it ends whatever players may have seen since the
 * backup. The mark goes last, so a start that is cut short leaves the rest to the next.
 */
export async function endWhatMayBePublic(services: Needs): Promise<void> {
  const { core, ledger, sessions } = services;
  const { store, clock, log, settings } = core;
  const origin = await originOf(store.db);
  if (origin === "moved") {
    throw new StartupError(
      `The data in ${settings.data} has moved to Postgres. Set DATABASE_URL, or to go back to this older copy, run: fairdeal mark-restored`,
    );
  }
  if (origin === "original") return markOrigin(store.db, "original");

  const found = await ledger.transaction(async (tx) => {
    // Another node may have finished meanwhile, and be serving new games.
    if ((await originOf(tx.db)) !== "restored") return null;
    const lastResult = await skipLostNumbers(tx, clock.now());
    const carried = await carryOver(services, tx);
    await pauseAfterRestore(tx);
    return { lastResult, carried, open: await withdrawDeals(services, tx) };
  });
  if (found === null) return;
  const { lastResult, carried, open } = found;
  for (const rows of inBatches(open, SETTLED_AT_ONCE))
    await Promise.all(rows.map((row) => sessions.void(row, "restored")));
  for (const step of carried ?? []) await step();

  const details = { voided: open.length, lastResult };
  await ledger.transaction(async ({ db }) => {
    await audit(db, { action: "database.restore", at: clock.now(), details });
    await markOrigin(db, "original");
  });
  log.warn(
    details,
    `This database was restored. ${ROLLED_BACK}${carried === null ? `\n${NOT_CARRIED_OVER}` : ""}`,
  );
}

/** Gives the sessions that are still open on the withdrawn deals. */
async function withdrawDeals(
  { dealer, dailies, matches, tournaments }: Needs,
  tx: Tx,
): Promise<Pick<SessionRow, "id" | "node">[]> {
  await dealer.discardPooled(tx);
  await dailies.withdrawTodays(tx);
  await matches.cancelWaiting(tx);
  await tournaments.giveBackOpenRounds(tx);
  return tx.db
    .selectFrom("sessions")
    .select(["id", "node"])
    .where("finished_at", "is", null)
    .where(modeHas("competitive"))
    .execute();
}
