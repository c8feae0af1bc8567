import type { Bearer } from "../../../rooms/ports.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import type { Accounts } from "../../accounts/accounts.ts";
import { forgetNotes } from "../../platform/audit/audit.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import type { Keep } from "../../platform/http/idempotency.ts";
import { pace } from "../../platform/pacing/pace.ts";
import { forgetBoosters } from "../../play/boosters/wallets.ts";
import type { GameCore } from "../../play/core.ts";
import type { Proof } from "../../play/proof/proof.ts";
import { isFinished } from "../../play/sessions/row.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import { replaceReceipts } from "../../play/sessions/writes.ts";
import type { Boards } from "../boards/boards.ts";
import { forgetPracticeProgress } from "../campaigns/progress.ts";
import type { Matches } from "../matches/matches.ts";
import { outlinesOf, rowsOf } from "./player-sessions.ts";

interface Needs {
  readonly core: GameCore;
  readonly accounts: Accounts;
  readonly sessions: Sessions;
  readonly proof: Proof;
  readonly matches: Matches;
  readonly boards: Pick<Boards, "forgetSegments">;
}

const RETRY_EVERY_MS = 60_000;
const RETRIED_AT_ONCE = 20;

/** Deletes accounts. One commit makes a player anonymous, and a job finishes what a crash leaves of the rest. */
export class Erasure {
  readonly #services: Needs;

  constructor(services: Needs) {
    this.#services = services;
    services.core.jobs.add({
      name: "erasures",
      everyMs: RETRY_EVERY_MS,
      shared: true,
      run: () => this.#finishPending(),
    });
  }

  async erase(player: Player, keep: Keep<Record<string, never>>): Promise<void> {
    const { store, realtime } = this.#services.core;
    const finish = await store.transaction(async (tx) => {
      const rest = await this.begin(tx, realtime.revocations.bearerOf(player));
      await keep(tx, {});
      return rest;
    });
    await finish();
  }

  /** Makes a player anonymous in `tx`, and gives the step that does the rest after its commit. */
  async begin(tx: Tx, bearer: Bearer): Promise<() => Promise<void>> {
    await forgetBoosters(tx, bearer.id);
    const row = { player_id: bearer.id, subject_hash: await this.#services.accounts.anonymise(tx, bearer) };
    await forgetPracticeProgress(tx.db, bearer.id);
    await forgetNotes(tx.db, bearer.id);
    await tx.db.insertInto("erasures").values(row).execute();
    return () => this.#finish(row);
  }

  async #finishPending(): Promise<void> {
    const pending = await this.#services.core.store.db
      .selectFrom("erasures")
      .selectAll()
      .limit(RETRIED_AT_ONCE)
      .execute();
    for (const row of pending) await this.#finish(row);
  }

  /** A failure is logged rather than thrown: the account is gone, and the job tries again. */
  async #finish({ player_id, subject_hash }: Tables["erasures"]): Promise<void> {
    const { core, accounts } = this.#services;
    try {
      await endGamesOf(this.#services, player_id);
      await this.#services.boards.forgetSegments(player_id);
      if (subject_hash !== null) await this.#signAgain(player_id);
      await core.store.transaction(async (tx) => {
        const mine = tx.db.deleteFrom("erasures").where("player_id", "=", player_id).returning("player_id");
        // Once, though the job may be at it too; and last, since leaving and resigning can be walkouts.
        if ((await mine.executeTakeFirst()) && subject_hash !== null)
          await accounts.readmit(tx, subject_hash, await rejoinTime(tx.db, player_id));
      });
    } catch (error) {
      core.log.error({ err: error, player: player_id }, "could not finish deleting an account");
    }
  }

  /** The stored receipts name the studio's id for the player. New ones do not, and still prove the results. */
  async #signAgain(playerId: string): Promise<void> {
    const {
      core: { store },
      proof,
    } = this.#services;
    const sign = await proof.signerFor(store.db, playerId);
    for await (const outlines of outlinesOf(store.db, playerId)) {
      for await (const rows of rowsOf(store.db, outlines)) {
        const signed: { session: string; anonymous: string }[] = [];
        for (const row of rows.filter(isFinished))
          if (row.receipt !== null) signed.push({ session: row.id, anonymous: await sign(row) });
        if (signed.length === 0) continue;
        await pace();
        await replaceReceipts(store.db, signed);
      }
    }
  }
}

/** From when a new account would gain a player nothing: no second try at a contest, and no walkout forgotten. */
async function rejoinTime(db: Db, playerId: string): Promise<number> {
  const dailies = db
    .selectFrom("daily_attempts")
    .innerJoin("dailies", "dailies.id", "daily_id")
    .select(({ fn }) => fn.max<number | null>("ends_at").as("time"))
    .where("player_id", "=", playerId);
  const tournaments = db
    .selectFrom("tournament_entrants")
    .innerJoin("tournaments", "tournaments.id", "tournament_id")
    .select(({ fn }) => fn.max<number | null>("ends_at").as("time"))
    .where("player_id", "=", playerId);
  // Later than any cooldown's end. Waiting for that alone would let a player start the count again.
  const walkouts = db.selectFrom("walkouts").select("clear_at as time").where("player_id", "=", playerId);
  const rows = await dailies.unionAll(tournaments).unionAll(walkouts).execute();
  return Math.max(...rows.map(({ time }) => time ?? 0));
}

/** Takes a player who has been banned or deleted out of everything that they are in. Not inside a transaction. */
export async function endGamesOf(
  { matches, sessions }: Pick<Needs, "matches" | "sessions">,
  playerId: string,
): Promise<void> {
  // First, so that no match starts a session after the others have been resigned.
  await matches.withdraw(playerId);
  await sessions.resignAllOf(playerId);
}
