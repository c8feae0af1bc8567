import { LocalDriver, LocalPresence } from "@colyseus/core";
import type { MatchMakerDriver, Presence } from "@colyseus/core";

/** How the rooms of all nodes reach each other. */
export interface Backplane {
  readonly presence: Presence;
  readonly driver: MatchMakerDriver;
}

/** Rooms are reached by reference and never searched for, and LocalDriver scans its list to remove one. */
class UnlistedDriver extends LocalDriver {
  override async insert(): Promise<boolean> {
    return true;
  }
}

export function localBackplane(): Backplane {
  return { presence: new LocalPresence(), driver: new UnlistedDriver() };
}
