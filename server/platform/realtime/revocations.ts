import { EventEmitter } from "node:events";
import type { Presence } from "@colyseus/core";
import type { Bearer } from "../../../rooms/ports.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import { ApiError } from "../http/api-error.ts";
import { MINUTE_MS } from "../time/durations.ts";

const TOPIC = "revocations";
/** Far longer than it takes a request that was let in to be given a seat, and that seat to lapse. */
const REMEMBERED_MS = 5 * MINUTE_MS;

/**
 * The latest revocations of players' tokens, for what goes on after its token was checked: a socket, a seat
 * or a long poll. A `Bearer` that is passed to `hear` or `announce` is the account as a revocation has left it.
 */
export class Revocations {
  readonly #presence: Presence;
  /** Kept beside the `Player`, which every feature gets and may send on. */
  readonly #admitted = new WeakMap<Player, number>();
  /** By player, the oldest first. */
  readonly #heard = new Map<string, { readonly revoked_at: number; readonly heardAt: number }>();
  readonly #watchers = new EventEmitter().setMaxListeners(0);

  private constructor(presence: Presence) {
    this.#presence = presence;
  }

  static async listen(presence: Presence): Promise<Revocations> {
    const revocations = new Revocations(presence);
    await presence.subscribe(TOPIC, (account: Bearer) => revocations.hear(account));
    return revocations;
  }

  admit(player: Player, revoked_at: number): void {
    this.#admitted.set(player, revoked_at);
  }

  /** Of a player who was admitted. */
  bearerOf(player: Player): Bearer {
    return { id: player.id, revoked_at: this.#admitted.get(player)! };
  }

  /** Of a bearer whose token was checked within the last few minutes. */
  isRevoked({ id, revoked_at }: Bearer): boolean {
    return revoked_at < (this.#heard.get(id)?.revoked_at ?? 0);
  }

  /** Calls `onRevoked` if the bearer's token is revoked from now on, until the function that it gives is called. */
  watch(bearer: Bearer, onRevoked: () => void): () => void {
    const check = (): unknown => this.isRevoked(bearer) && onRevoked();
    this.#watchers.on(bearer.id, check);
    return () => void this.#watchers.off(bearer.id, check);
  }

  /** Stops waiting for a reply when the token of the player who asked is revoked. */
  unlessRevoked(player: Player, reply: unknown): Promise<unknown> {
    const bearer = this.bearerOf(player);
    return new Promise((resolve, reject) => {
      const refuse = (): void => reject(new ApiError("auth.revoked"));
      if (this.isRevoked(bearer)) refuse();
      Promise.resolve(reply).then(resolve, reject).finally(this.watch(bearer, refuse));
    });
  }

  /** Tells every node, this one at once. The message to another may be lost. */
  announce({ id, revoked_at }: Bearer): void {
    this.#presence.publish(TOPIC, { id, revoked_at } satisfies Bearer);
  }

  hear({ id, revoked_at }: Bearer): void {
    if (revoked_at <= (this.#heard.get(id)?.revoked_at ?? 0)) return;
    const now = performance.now();
    for (const [earlier, { heardAt }] of this.#heard) {
      if (now - heardAt < REMEMBERED_MS) break;
      this.#heard.delete(earlier);
    }
    this.#heard.delete(id);
    this.#heard.set(id, { revoked_at, heardAt: now });
    this.#watchers.emit(id);
  }
}
