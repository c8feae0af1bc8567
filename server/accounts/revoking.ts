import { sql } from "kysely";
import type { Bearer } from "../../rooms/ports.ts";
import type { Core } from "../platform/core.ts";
import { isShared } from "../platform/database/dialect.ts";
import type { Tx } from "../platform/database/store.ts";
import { MINUTE_MS } from "../platform/time/durations.ts";

const CHECK_EVERY_MS = 1000;
/** Allows for a slow commit, and for nodes whose clocks differ. */
const LOOK_BACK_MS = MINUTE_MS;

/** Ends the sockets and polls of an account's earlier tokens, once the transaction that revokes them has committed. */
export function announceRevocation({ realtime }: Core, tx: Tx, account: Bearer): void {
  tx.afterCommit(() => realtime.revocations.announce(account));
}

/** Makes up for an announcement that Redis has lost, or that a node did not live to make. */
export function checkForRevocations({ store: { db }, jobs, clock, realtime }: Core): void {
  if (!isShared(db)) return;
  let checkedAt = clock.monotonic();
  jobs.add({
    name: "revocations",
    everyMs: CHECK_EVERY_MS,
    shared: false,
    async run() {
      const began = clock.monotonic();
      const revoked = await db
        .selectFrom("players")
        .select(["id", "revoked_at"])
        // The index's own condition.
        .where(sql<boolean>`revoked_at > 0`)
        .where("revoked_at", ">", clock.now() - Math.ceil(began - checkedAt) - LOOK_BACK_MS)
        .execute();
      for (const account of revoked) realtime.revocations.hear(account);
      checkedAt = began;
    },
  });
}
