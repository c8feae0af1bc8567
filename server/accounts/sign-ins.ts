import type { UpdateObject } from "kysely";
import type { Bearer } from "../../rooms/ports.ts";
import type {
  Credentials,
  PasswordChange,
  Recovery,
  Secured,
  SignedIn,
  SignedOut,
  SignInRequest,
} from "../../shared/protocol/accounts.ts";
import type { Core } from "../platform/core.ts";
import type { Db } from "../platform/database/store.ts";
import type { Tables } from "../platform/database/tables.ts";
import { ApiError } from "../platform/http/api-error.ts";
import type { Keep } from "../platform/http/idempotency.ts";
import type { Limit } from "../platform/pacing/limits.ts";
import { pace } from "../platform/pacing/pace.ts";
import type { Keys } from "./keys.ts";
import { nameKey, parseName } from "./names.ts";
import { newRecoveryCode, Passwords, recoveryHash } from "./passwords.ts";
import type { Players } from "./players.ts";
import { announceRevocation } from "./revoking.ts";
import { assertNotBanned, profileOf, revocation } from "./row.ts";
import type { PlayerRow } from "./tables.ts";

/** Wrong passwords for one account from one address. A stranger who uses it up has locked out only themselves. */
const TRIES_PER_ADDRESS: Limit = { name: "password-address", points: 10, seconds: 900 };
/** The same from all the addresses that it has not used. It bounds guessing from many machines. */
const TRIES_FROM_STRANGERS: Limit = { name: "password-strangers", points: 50, seconds: 900 };

/** How a player comes by a token: as a new guest, by a password or by a recovery code. */
export class SignIns {
  readonly #core: Core;
  readonly #keys: Keys;
  readonly #players: Players;
  readonly #passwords = new Passwords();

  constructor(core: Core, keys: Keys, players: Players) {
    this.#core = core;
    this.#keys = keys;
    this.#players = players;
  }

  createGuest(name: string | null, address: string, keep: Keep<SignedIn>): Promise<SignedIn> {
    return this.#core.store.sharedTransaction(async (tx) => {
      const row = await this.#players.create(tx, name, { source: this.#source(address) });
      return keep(tx, this.#signedIn(row!));
    });
  }

  async claim(
    bearer: Bearer,
    { name, password }: Credentials,
    address: string,
    keep: Keep<Secured>,
  ): Promise<Secured> {
    if (profileOf(await this.#players.get(bearer.id)).kind !== "guest")
      throw new ApiError("account.not_guest");
    // Checked again under a lock. This spares a hash for each name that a player tries.
    if (await this.#players.find("claimed_key", nameKey(parseName(name))))
      throw new ApiError("account.name_taken");
    const recoveryCode = newRecoveryCode();
    const secrets = {
      password_hash: await this.#passwords.hash(password, name),
      recovery_hash: recoveryHash(recoveryCode),
      latest_source: this.#source(address),
    };
    for (; ; await pace()) {
      const secured = await this.#core.store.transaction(async (tx) => {
        const row = await this.#players.claim(tx, bearer, name, secrets);
        return row && keep(tx, { ...this.#signedIn(row), recoveryCode });
      });
      if (secured !== null) return secured;
    }
  }

  async signIn({ name, password, evenIfBanned }: SignInRequest, address: string): Promise<SignedIn> {
    // Who has claimed a name is no secret, so an unknown one is refused without the cost of a hash.
    const row = await this.#players.find("claimed_key", nameKey(name));
    if (row === undefined) throw new ApiError("auth.wrong_password");
    await this.#checkPassword(row, password, address);
    if (!evenIfBanned) assertNotBanned(row);
    const changes = { latest_source: this.#source(address) };
    return this.#signedIn(await this.#change(this.#core.store.db, row, "password_hash", changes));
  }

  async recover(
    { name, recoveryCode: given, newPassword }: Recovery,
    address: string,
    keep: Keep<Secured>,
  ): Promise<Secured> {
    const row = await this.#players.find("claimed_key", nameKey(name));
    if (row?.recovery_hash !== recoveryHash(given)) throw new ApiError("auth.wrong_recovery_code");
    assertNotBanned(row);
    const recoveryCode = newRecoveryCode();
    const changes = {
      ...(await this.#newPassword(row, newPassword, address)),
      recovery_hash: recoveryHash(recoveryCode),
    };
    return this.#core.store.transaction(async (tx) => {
      const recovered = await this.#change(tx.db, row, "recovery_hash", changes);
      announceRevocation(this.#core, tx, recovered);
      return keep(tx, { ...this.#signedIn(recovered), recoveryCode });
    });
  }

  async changePassword(
    bearer: Bearer,
    { password, newPassword }: PasswordChange,
    address: string,
    keep: Keep<SignedIn>,
  ): Promise<SignedIn> {
    const row = await this.#players.get(bearer.id);
    await this.#checkPassword(row, password, address);
    const changes = await this.#newPassword(row, newPassword, address);
    return this.#core.store.transaction(async (tx) => {
      const changed = await this.#players.updateAs(tx.db, bearer, changes);
      announceRevocation(this.#core, tx, changed);
      return keep(tx, this.#signedIn(changed));
    });
  }

  async replaceRecoveryCode(
    bearer: Bearer,
    password: string | undefined,
    address: string,
    keep: Keep<Secured>,
  ): Promise<Secured> {
    await this.#checkPassword(await this.#players.get(bearer.id), password, address);
    const recoveryCode = newRecoveryCode();
    const changes = { recovery_hash: recoveryHash(recoveryCode) };
    return this.#core.store.transaction(async (tx) => {
      const row = await this.#players.updateAs(tx.db, bearer, changes);
      return keep(tx, { ...this.#signedIn(row), recoveryCode });
    });
  }

  signOutEverywhere(bearer: Bearer, keep: Keep<SignedOut>): Promise<SignedOut> {
    const { store, clock } = this.#core;
    return store.transaction(async (tx) => {
      const row = await this.#players.updateAs(tx.db, bearer, { revoked_at: revocation(clock.now()) });
      announceRevocation(this.#core, tx, row);
      return keep(tx, { token: row.external_id === null ? this.#keys.tokenFor(row) : null });
    });
  }

  async confirm(id: string, password: string | undefined, address: string): Promise<void> {
    const row = await this.#players.get(id);
    if (row.password_hash !== null) await this.#checkPassword(row, password, address);
  }

  async #checkPassword(row: PlayerRow, password: string | undefined, address: string): Promise<void> {
    const { limits } = this.#core;
    if (row.password_hash === null) throw new ApiError("account.not_claimed");
    if (password === undefined) throw new ApiError("auth.wrong_password", "This needs your password.");
    const source = this.#source(address);
    // Counted by password, so that setting a new one by recovery lifts any lock.
    const account = this.#keys.hash("password", row.password_hash);
    const counts = new Map([[TRIES_PER_ADDRESS, `${account} ${source}`]]);
    if (source !== row.source && source !== row.latest_source) counts.set(TRIES_FROM_STRANGERS, account);
    // Every try is counted first and a right one given back, so that guesses sent side by side gain nothing.
    const right = await this.#passwords.matches(password, row.password_hash, async () => {
      for (const [limit, key] of counts) await limits.spend(limit, key);
    });
    if (!right) throw new ApiError("auth.wrong_password");
    for (const [limit, key] of counts) await limits.refund(limit, key);
  }

  async #newPassword(
    row: PlayerRow,
    password: string,
    address: string,
  ): Promise<UpdateObject<Tables, "players">> {
    return {
      password_hash: await this.#passwords.hash(password, row.claimed_name!),
      revoked_at: revocation(this.#core.clock.now()),
      latest_source: this.#source(address),
    };
  }

  /** Writes only if the secret that was checked is still the account's, since a hash takes a while. */
  #change(
    db: Db,
    row: PlayerRow,
    checked: "password_hash" | "recovery_hash",
    changes: UpdateObject<Tables, "players">,
  ): Promise<PlayerRow> {
    const code = checked === "password_hash" ? "auth.wrong_password" : "auth.wrong_recovery_code";
    return db
      .updateTable("players")
      .set(changes)
      .where("id", "=", row.id)
      .where(checked, "=", row[checked])
      .returningAll()
      .executeTakeFirstOrThrow(() => new ApiError(code));
  }

  #source(address: string): string {
    return this.#keys.hash("address", address);
  }

  #signedIn(row: PlayerRow): SignedIn {
    return { token: this.#keys.tokenFor(row), player: profileOf(row) };
  }
}
