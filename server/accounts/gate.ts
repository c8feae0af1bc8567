import type { Player } from "../../shared/protocol/accounts.ts";
import type { Core } from "../core.ts";
import type { HotQuery } from "../database/hot-query.ts";
import { ApiError } from "../http/api-error.ts";
import type { Departures } from "./departures.ts";
import { TOKEN_PREFIX } from "./keys.ts";
import type { Keys } from "./keys.ts";
import { faultOfName } from "./names.ts";
import type { Players } from "./players.ts";
import { dayOf } from "./row.ts";
import { StudioTokens } from "./studio-tokens.ts";
import type { StudioUser } from "./studio-tokens.ts";
import type { Bearer, PlayerRow } from "./tables.ts";

const STANDING = ["id", "name", "revoked_at", "banned_at", "seen_day"] as const;
type Standing = Pick<PlayerRow, (typeof STANDING)[number]>;

function standingBy(column: "id" | "external_id"): HotQuery<{ value: string }, Standing> {
  return (db, { value }) => db.selectFrom("players").select(STANDING).where(column, "=", value);
}
const byId = standingBy("id");
const bySubject = standingBy("external_id");

/** Turns a token into a player. It reads their row every time, so a ban or a revocation holds at once on every node. */
export class Gate {
  readonly #core: Core;
  readonly #keys: Keys;
  readonly #players: Players;
  readonly #departures: Departures;
  /** Kept beside the `Player`, which every feature gets and may send on. */
  readonly #admitted = new WeakMap<Player, number>();
  readonly #studio: StudioTokens | null;

  constructor(core: Core, keys: Keys, players: Players, departures: Departures) {
    const { jwksUrl } = core.settings;
    this.#core = core;
    this.#keys = keys;
    this.#players = players;
    this.#departures = departures;
    this.#studio = jwksUrl === undefined ? null : new StudioTokens(core, jwksUrl);
  }

  async authenticate(token: string, address: string | undefined): Promise<Player> {
    const { store, clock } = this.#core;
    const { id, name, revoked_at, banned_at, seen_day } = await (this.#studio === null ||
    token.startsWith(TOKEN_PREFIX)
      ? this.#ownPlayer(token)
      : this.#studioPlayer(await this.#studio.verify(token), address));
    if (banned_at !== null) throw new ApiError("auth.banned");
    const today = dayOf(clock.now());
    if (seen_day < today)
      await store.db.updateTable("players").set({ seen_day: today }).where("id", "=", id).execute();
    const player = { id, name };
    this.#admitted.set(player, revoked_at);
    return player;
  }

  /** Of a player that `authenticate` gave. */
  bearerOf(player: Player): Bearer {
    return { id: player.id, revoked_at: this.#admitted.get(player)! };
  }

  assertGuestsOn(): void {
    if (!this.#core.settings.guests) throw new ApiError("auth.guests_off");
  }

  async #ownPlayer(token: string): Promise<Standing> {
    const claim = this.#keys.readToken(token);
    const row = claim && (await this.#core.store.first(byId, { value: claim.id }));
    if (!row) throw new ApiError("auth.invalid");
    this.assertGuestsOn();
    if (row.revoked_at !== claim.revoked_at) throw new ApiError("auth.revoked");
    return row;
  }

  async #studioPlayer(user: StudioUser, address: string | undefined): Promise<Standing> {
    const row =
      (await this.#core.store.first(bySubject, { value: user.subject })) ??
      (await this.#enrol(user, address));
    if (user.issuedAt < row.revoked_at) throw new ApiError("auth.revoked");
    return row;
  }

  async #enrol({ subject, issuedAt, name }: StudioUser, address: string | undefined): Promise<Standing> {
    const revoked_at = await this.#departures.admit(subject, issuedAt);
    const origin = {
      external_id: subject,
      revoked_at,
      source: address === undefined ? null : this.#keys.hash("address", address),
    };
    const create = (shown: string | null): Promise<PlayerRow | undefined> =>
      this.#core.store.transaction((tx) => this.#players.create(tx, shown, origin));
    // A name that cannot be used must not keep the studio's user out.
    const row = await create(name !== null && faultOfName(name) === null ? name : null).catch(
      (error: unknown) => {
        if (error instanceof ApiError) return create(null);
        throw error;
      },
    );
    return row ?? (await this.#core.store.first(bySubject, { value: subject }))!;
  }
}
