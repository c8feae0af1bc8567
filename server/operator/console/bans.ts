import type { AccountRecord } from "../../../shared/protocol/admin.ts";
import type { Accounts } from "../../accounts/accounts.ts";
import { notify } from "../../accounts/notices.ts";
import type { Matches } from "../../competition/matches/matches.ts";
import { endGamesOf } from "../../competition/profiles/erasure.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Decision } from "../../platform/audit/audit.ts";
import type { GameCore } from "../../play/core.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";

interface Needs {
  readonly core: GameCore;
  readonly accounts: Accounts;
  readonly sessions: Sessions;
  readonly matches: Matches;
}

/** A start that was let in just before the ban may wait some seconds for its deal. */
const WATCH_MS = 15_000;
const WATCH_EVERY_MS = 3000;
const WATCHED_AT_ONCE = 100;

/** A ban ends its player's games at once. A job ends those that a race or a crash let through. */
export class Bans {
  readonly #services: Needs;

  constructor(services: Needs) {
    this.#services = services;
    services.core.jobs.add({
      name: "ejections",
      everyMs: WATCH_EVERY_MS,
      shared: true,
      run: () => this.#watch(),
    });
  }

  async ban(playerId: string, { address, reason, note }: Decision): Promise<AccountRecord> {
    const { core, accounts } = this.#services;
    const at = core.clock.now();
    const watch_until = at + WATCH_MS;
    const record = await core.store.transaction(async (tx) => {
      const banned = await accounts.ban(tx, playerId, reason);
      await tx.db
        .insertInto("ejections")
        .values({ banned_player: playerId, watch_until })
        .onConflict((conflict) => conflict.column("banned_player").doUpdateSet({ watch_until }))
        .execute();
      await audit(tx.db, { action: "player.ban", at, address, playerId, note });
      await notify(tx, { playerId, kind: "banned", at, reason });
      return banned;
    });
    await this.#eject(playerId);
    return record;
  }

  unban(playerId: string, { address, reason, note }: Decision): Promise<AccountRecord> {
    const { core, accounts } = this.#services;
    const at = core.clock.now();
    return core.store.transaction(async (tx) => {
      const wasBanned = await accounts.isBanned(tx, playerId);
      const record = await accounts.unban(tx, playerId);
      await tx.db.deleteFrom("ejections").where("banned_player", "=", playerId).execute();
      await audit(tx.db, { action: "player.unban", at, address, playerId, note });
      if (wasBanned) await notify(tx, { playerId, kind: "unbanned", at, reason });
      return record;
    });
  }

  async #watch(): Promise<void> {
    const { store, clock } = this.#services.core;
    const now = clock.now();
    const watched = await store.db
      .selectFrom("ejections")
      .select("banned_player")
      .orderBy("watch_until")
      .limit(WATCHED_AT_ONCE)
      .execute();
    for (const { banned_player } of watched) {
      if (!(await this.#eject(banned_player))) continue;
      await store.db
        .deleteFrom("ejections")
        .where("banned_player", "=", banned_player)
        .where("watch_until", "<=", now)
        .execute();
    }
  }

  /** Gives whether it worked. A failure is logged rather than thrown: the ban holds, and the job tries again. */
  async #eject(playerId: string): Promise<boolean> {
    try {
      await endGamesOf(this.#services, playerId);
      return true;
    } catch (error) {
      this.#services.core.log.error(
        { err: error, player: playerId },
        "could not end a banned player's games",
      );
      return false;
    }
  }
}
