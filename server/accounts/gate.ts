import type { Player } from "../../shared/protocol/accounts.ts";
import type { Core } from "../platform/core.ts";
import { ApiError } from "../platform/http/api-error.ts";
import type { PassHolder } from "../platform/http/pass.ts";
import { MINUTE_MS } from "../platform/time/durations.ts";
import { isSameToken, TOKEN_PREFIX } from "./keys.ts";
import type { Keys } from "./keys.ts";
import { assertNotBanned, dayOf, callerBy } from "./row.ts";
import type { CallerRow } from "./row.ts";
import type { StudioUsers } from "./studio-users.ts";
import { establishedAmong } from "./trust.ts";
import type { EntryRequirements } from "./trust.ts";

const byId = callerBy("id");
/** Well within the time for which a node remembers a revocation. */
const PASS_MS = MINUTE_MS;

/** Turns a token into a player. It reads their row, so a ban or a revocation holds at once on every node. */
export class Gate {
  readonly #core: Core;
  readonly #keys: Keys;
  /** Kept beside the `Player`, which every feature gets and may send on. */
  readonly #tokens = new WeakMap<Player, string>();
  readonly #studio: StudioUsers | null;

  constructor(core: Core, keys: Keys, studio: StudioUsers | null) {
    this.#core = core;
    this.#keys = keys;
    this.#studio = studio;
  }

  async authenticate(token: string, address: string | undefined, evenIfBanned = false): Promise<Player> {
    const { store, clock, realtime } = this.#core;
    const row = await (this.#studio === null || token.startsWith(TOKEN_PREFIX)
      ? this.#ownPlayer(token)
      : this.#studio.accountOf(token, address));
    if (!evenIfBanned) assertNotBanned(row);
    const { id, name, revoked_at, seen_day } = row;
    const today = dayOf(clock.now());
    if (seen_day < today)
      await store.db.updateTable("players").set({ seen_day: today }).where("id", "=", id).execute();
    const player = { id, name };
    realtime.revocations.admit(player, revoked_at);
    this.#tokens.set(player, token);
    return player;
  }

  /** As `authenticate`, but the holder's own player needs their row read only once a minute. */
  async recognise(token: string, address: string, holder: PassHolder): Promise<Player> {
    const { revocations } = this.#core.realtime;
    const now = this.#core.clock.monotonic();
    const { pass } = holder;
    if (pass !== null && now - pass.checkedAt < PASS_MS && isSameToken(pass.token, token)) {
      if (!token.startsWith(TOKEN_PREFIX)) await this.#studio!.assertValid(token);
      if (!revocations.isRevoked(pass)) return pass.player;
    }
    const player = await this.authenticate(token, address);
    if (player.id === holder.playerId)
      holder.pass = { ...revocations.bearerOf(player), token, player, checkedAt: now };
    return player;
  }

  /** Of a player that `authenticate` gave. */
  async assertEligible(player: Player, { established, claim }: EntryRequirements): Promise<void> {
    if (claim !== null) {
      const token = this.#tokens.get(player)!;
      if (token.startsWith(TOKEN_PREFIX) || !(await this.#studio?.affirms(token, claim)))
        throw new ApiError("entry.claim_missing");
    }
    if (established && (await establishedAmong(this.#core.store.db, [player.id])).size === 0)
      throw new ApiError("entry.not_established");
  }

  assertGuestsOn(): void {
    if (!this.#core.settings.guests) throw new ApiError("auth.guests_off");
  }

  async #ownPlayer(token: string): Promise<CallerRow> {
    const claim = this.#keys.readToken(token);
    const row = claim && (await this.#core.store.first(byId, { value: claim.id }));
    if (!row) throw new ApiError("auth.invalid");
    this.assertGuestsOn();
    if (row.revoked_at !== claim.revoked_at) throw new ApiError("auth.revoked");
    return row;
  }
}
