import type { Bearer } from "../../../rooms/ports.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";

/** A token that was checked against its player's row, and may be taken on trust for a while. */
export interface Pass extends Bearer {
  readonly token: string;
  readonly player: Player;
  /** On the monotonic clock. */
  readonly checkedAt: number;
}

/**
 * Keeps one player's pass for the requests that carry on something under way, as a socket would. A pass hears of a
 * revocation but not of a ban, so a ban must end what is under way.
 */
export interface PassHolder {
  readonly playerId: string;
  pass: Pass | null;
}
