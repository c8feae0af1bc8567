import type { Accounts } from "../../accounts/accounts.ts";
import type { Matches } from "../../competition/matches/matches.ts";
import { endGamesOf } from "../../competition/profiles/erasure.ts";
import type { Profiles } from "../../competition/profiles/profiles.ts";
import type { Core } from "../../platform/core.ts";
import { deleteSecret, findSecret } from "../../platform/database/secrets.ts";
import type { Tx } from "../../platform/database/store.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import { revokeKey } from "../keys/named-keys.ts";
import { deleteWebhook } from "../webhooks/endpoints.ts";
import { WITHDRAWALS } from "./withdrawals.ts";
import type { Withdrawals } from "./withdrawals.ts";

export interface CarryOverNeeds {
  readonly core: Core;
  readonly accounts: Accounts;
  readonly profiles: Profiles;
  readonly matches: Matches;
  readonly sessions: Sessions;
}

/**
 * Withdraws again, in `tx`, what the command found to have been withdrawn since the backup.
 * Gives the steps that must follow its commit, or null if the command had no database to compare with.
 */
export async function carryOver(needs: CarryOverNeeds, tx: Tx): Promise<(() => Promise<void>)[] | null> {
  const stored = await findSecret(tx.db, WITHDRAWALS);
  if (stored === undefined) return null;
  await deleteSecret(tx.db, WITHDRAWALS);
  const { accounts, revokedKeys, removedWebhooks } = JSON.parse(stored) as Withdrawals;
  const at = needs.core.clock.now();
  for (const name of revokedKeys) await revokeKey(tx, name, at);
  for (const id of removedWebhooks) await deleteWebhook(tx, id, { at });

  const steps: (() => Promise<void>)[] = [];
  for (const { id, deleted, changes } of accounts) {
    const account = await needs.accounts.carryOver(tx, id, changes);
    if (account === null) continue;
    if (deleted) steps.push(await needs.profiles.beginErasure(tx, account));
    else if (changes.banned_at) steps.push(() => endGamesOf(needs, id));
  }
  return steps;
}
