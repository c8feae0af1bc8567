import type { Core } from "../platform/core.ts";
import type { Tx } from "../platform/database/store.ts";
import { ApiError } from "../platform/http/api-error.ts";
import { DAY_MS } from "../platform/time/durations.ts";
import type { Keys } from "./keys.ts";

/** Longer than a studio's JWT should live. */
const KEPT_MS = 30 * DAY_MS;

/** A studio's users who have deleted their accounts, known by a keyed hash alone, and when each may have another. */
export class Departures {
  readonly #core: Core;
  readonly #keys: Keys;

  constructor(core: Core, keys: Keys) {
    this.#core = core;
    this.#keys = keys;
    core.jobs.add({ name: "departures", everyMs: DAY_MS, shared: true, run: () => this.#forgetOld() });
  }

  /** Keeps the user out until `readmit` says for how long. Gives the hash that it takes. */
  async record({ db }: Tx, subject: string, revoked_at: number): Promise<string> {
    const subject_hash = this.#keys.hash("subject", subject);
    const terms = { revoked_at, rejoin_at: null };
    await db
      .insertInto("departures")
      .values({ subject_hash, ...terms })
      .onConflict((conflict) => conflict.column("subject_hash").doUpdateSet(terms))
      .execute();
    return subject_hash;
  }

  async readmit({ db }: Tx, subjectHash: string, rejoin_at: number): Promise<void> {
    await db.updateTable("departures").set({ rejoin_at }).where("subject_hash", "=", subjectHash).execute();
  }

  /** Throws unless this JWT may make an account now. Gives the `revoked_at` that the account starts with. */
  async admit(subject: string, issuedAt: number): Promise<number> {
    const { store, clock } = this.#core;
    const departure = await store.db
      .selectFrom("departures")
      .selectAll()
      .where("subject_hash", "=", this.#keys.hash("subject", subject))
      .executeTakeFirst();
    if (departure === undefined) return 0;
    const { revoked_at, rejoin_at } = departure;
    if (issuedAt < revoked_at) throw new ApiError("auth.revoked");
    if (rejoin_at === null)
      throw new ApiError("account.rejoin_later", "Your account is still being deleted. Try again shortly.");
    const retryAfterMs = rejoin_at - clock.now();
    if (retryAfterMs > 0) throw new ApiError("account.rejoin_later", undefined, { retryAfterMs });
    return revoked_at;
  }

  async #forgetOld(): Promise<void> {
    const { store, clock } = this.#core;
    await store.db
      .deleteFrom("departures")
      .where("revoked_at", "<", clock.now() - KEPT_MS)
      .where("rejoin_at", "<=", clock.now())
      .execute();
  }
}
