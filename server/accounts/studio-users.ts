import type { Core } from "../platform/core.ts";
import type { Tx } from "../platform/database/store.ts";
import { ApiError } from "../platform/http/api-error.ts";
import type { Departures } from "./departures.ts";
import type { Keys } from "./keys.ts";
import type { NameFilter } from "./moderation/name-filter.ts";
import { nameKey } from "./names.ts";
import type { Players } from "./players.ts";
import { callerBy } from "./row.ts";
import type { CallerRow } from "./row.ts";
import type { StudioTokens, StudioUser } from "./studio-tokens.ts";

const byExternalId = callerBy("external_id");

export type SegmentListener = (playerId: string, segment: string, issuedAt: number) => Promise<void>;

/** The accounts of a studio's users, and the names that their tokens give them. */
export class StudioUsers {
  readonly segmentListeners: SegmentListener[] = [];
  readonly #core: Core;
  readonly #tokens: StudioTokens;
  readonly #keys: Keys;
  readonly #players: Players;
  readonly #departures: Departures;
  readonly #filter: NameFilter;
  /** A token's name and segment are looked at once, so one that cannot be used costs its later requests nothing. */
  readonly #named = new WeakSet<StudioUser>();

  constructor(
    core: Core,
    tokens: StudioTokens,
    keys: Keys,
    players: Players,
    departures: Departures,
    filter: NameFilter,
  ) {
    this.#core = core;
    this.#tokens = tokens;
    this.#keys = keys;
    this.#players = players;
    this.#departures = departures;
    this.#filter = filter;
  }

  /** The account of a JWT's user, which their first request makes. */
  async accountOf(token: string, address: string | undefined): Promise<CallerRow> {
    const user = await this.#tokens.verify(token);
    const row = (await this.#find(user)) ?? (await this.#enrol(user, address));
    if (user.issuedAt < row.revoked_at) throw new ApiError("auth.revoked");
    if (this.#named.has(user)) return row;
    const named = await this.#updateName(row, user);
    if (user.segment !== null)
      for (const hear of this.segmentListeners)
        await hear(row.id, user.segment, user.issuedAt || this.#core.clock.now());
    this.#named.add(user);
    return named;
  }

  /** Throws if a JWT has expired, or its key has been withdrawn. */
  async assertValid(token: string): Promise<void> {
    await this.#tokens.verify(token);
  }

  async affirms(token: string, claim: string): Promise<boolean> {
    return (await this.#tokens.verify(token)).affirmed.includes(claim);
  }

  #find({ externalId }: StudioUser): Promise<CallerRow | undefined> {
    return this.#core.store.first(byExternalId, { value: externalId });
  }

  async #enrol(user: StudioUser, address: string | undefined): Promise<CallerRow> {
    const origin = {
      external_id: user.externalId,
      revoked_at: await this.#departures.admit(user.externalId, user.issuedAt),
      source: address === undefined ? null : this.#keys.hash("address", address),
    };
    const allowed = await this.#filter.fromToken(user.name, null);
    const row = await this.#core.store.transaction(async (tx) =>
      this.#players.create(tx, await this.#usable(tx, allowed), origin),
    );
    return row ?? (await this.#find(user))!;
  }

  async #updateName(row: CallerRow, user: StudioUser): Promise<CallerRow> {
    const { store, settings } = this.#core;
    const outdated = settings.jwtNameFinal && user.name !== null && user.name !== row.name;
    if (!outdated && !row.name_unchecked) return row;
    const leaked = row.name_unchecked && user.privateNames.map(nameKey).includes(nameKey(row.name));
    const allowed = await this.#filter.fromToken(user.name, row.id);
    return store.transaction(async (tx) => {
      const name = await this.#usable(tx, allowed);
      const checked = await this.#players.update(tx.db, row.id, { name_unchecked: 0 });
      const renaming = !checked.name_locked && (leaked || (outdated && name !== null));
      return renaming ? this.#players.rename(tx, row.id, name) : checked;
    });
  }

  /** A name that is claimed must not keep the studio's user out. */
  async #usable(tx: Tx, name: string | null): Promise<string | null> {
    return name === null || (await this.#players.isClaimed(tx, name)) ? null : name;
  }
}
