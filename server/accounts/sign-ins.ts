import { setImmediate as nextTurn } from "node:timers/promises";
import type { UpdateObject } from "kysely";
import type {
  Credentials,
  PasswordChange,
  Recovery,
  Secured,
  SignedIn,
  SignedOut,
} from "../../shared/protocol/accounts.ts";
import type { Core } from "../core.ts";
import type { Tables } from "../database/tables.ts";
import { ApiError } from "../http/api-error.ts";
import type { Limit } from "../limits.ts";
import type { Keys } from "./keys.ts";
import { nameKey, parseName } from "./names.ts";
import { Passwords } from "./passwords.ts";
import type { Players } from "./players.ts";
import { newRecoveryCode, recoveryHash } from "./recovery-code.ts";
import { profileOf, revocation } from "./row.ts";
import type { Bearer, PlayerRow } from "./tables.ts";

/** One account from one address. A stranger who uses it up has locked out only themselves. */
const TRIES_PER_ADDRESS: Limit = { name: "password-address", points: 10, seconds: 900 };
/** One account from all the addresses that it has not used. It bounds guessing from many machines. */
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

  async createGuest(name: string | null, address: string): Promise<SignedIn> {
    return this.#signedIn((await this.#players.create(name, { source: this.#source(address) }))!);
  }

  async claim(bearer: Bearer, { name, password }: Credentials, address: string): Promise<Secured> {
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
    for (; ; await nextTurn()) {
      const row = await this.#core.store.transaction((tx) => this.#players.claim(tx, bearer, name, secrets));
      if (row !== null) return { ...this.#signedIn(row), recoveryCode };
    }
  }

  async signIn({ name, password }: Credentials, address: string): Promise<SignedIn> {
    // Who has claimed a name is no secret, so an unknown one is refused without the cost of a hash.
    const row = await this.#players.find("claimed_key", nameKey(name));
    if (row === undefined) throw new ApiError("auth.wrong_password");
    await this.#checkPassword(row, password, address);
    if (row.banned_at !== null) throw new ApiError("auth.banned");
    return this.#signedIn(await this.#change(row, "password_hash", { latest_source: this.#source(address) }));
  }

  async recover({ name, recoveryCode: given, newPassword }: Recovery, address: string): Promise<Secured> {
    const row = await this.#players.find("claimed_key", nameKey(name));
    if (row?.recovery_hash !== recoveryHash(given)) throw new ApiError("auth.wrong_recovery_code");
    if (row.banned_at !== null) throw new ApiError("auth.banned");
    const recoveryCode = newRecoveryCode();
    const changes = {
      ...(await this.#newPassword(row, newPassword, address)),
      recovery_hash: recoveryHash(recoveryCode),
    };
    return { ...this.#signedIn(await this.#change(row, "recovery_hash", changes)), recoveryCode };
  }

  async changePassword(
    bearer: Bearer,
    { password, newPassword }: PasswordChange,
    address: string,
  ): Promise<SignedIn> {
    const row = await this.#players.get(bearer.id);
    await this.#checkPassword(row, password, address);
    const changes = await this.#newPassword(row, newPassword, address);
    return this.#signedIn(await this.#players.updateAs(this.#core.store.db, bearer, changes));
  }

  async replaceRecoveryCode(bearer: Bearer, password: string | undefined, address: string): Promise<Secured> {
    await this.#checkPassword(await this.#players.get(bearer.id), password, address);
    const recoveryCode = newRecoveryCode();
    const changes = { recovery_hash: recoveryHash(recoveryCode) };
    const row = await this.#players.updateAs(this.#core.store.db, bearer, changes);
    return { ...this.#signedIn(row), recoveryCode };
  }

  async signOutEverywhere(bearer: Bearer): Promise<SignedOut> {
    const { store, clock } = this.#core;
    const row = await this.#players.updateAs(store.db, bearer, { revoked_at: revocation(clock.now()) });
    return { token: row.external_id === null ? this.#keys.tokenFor(row) : null };
  }

  async confirm(id: string, password: string | undefined, address: string): Promise<void> {
    const row = await this.#players.get(id);
    if (row.password_hash !== null) await this.#checkPassword(row, password, address);
  }

  async #checkPassword(row: PlayerRow, password: string | undefined, address: string): Promise<void> {
    const { limits } = this.#core;
    if (row.password_hash === null) throw new ApiError("account.not_claimed");
    if (password === undefined) throw new ApiError("auth.wrong_password", "This needs your password.");
    // First, so that waiting out a busy server uses up no tries.
    this.#passwords.assertNotBusy();
    const source = this.#source(address);
    // Counted by password, so that setting a new one by recovery lifts any lock.
    const account = this.#keys.hash("password", row.password_hash);
    await limits.spend(TRIES_PER_ADDRESS, `${account} ${source}`);
    if (source !== row.source && source !== row.latest_source)
      await limits.spend(TRIES_FROM_STRANGERS, account);
    if (!(await this.#passwords.matches(password, row.password_hash)))
      throw new ApiError("auth.wrong_password");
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
    row: PlayerRow,
    checked: "password_hash" | "recovery_hash",
    changes: UpdateObject<Tables, "players">,
  ): Promise<PlayerRow> {
    const code = checked === "password_hash" ? "auth.wrong_password" : "auth.wrong_recovery_code";
    return this.#core.store.db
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
