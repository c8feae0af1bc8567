import type { Sessions } from "../../play/sessions/sessions.ts";
import type { Matches } from "../matches/matches.ts";

interface Needs {
  readonly matches: Matches;
  readonly sessions: Sessions;
}

/** Takes a player who has been banned or deleted out of everything that they are in. Not inside a transaction. */
export async function endGamesOf({ matches, sessions }: Needs, playerId: string): Promise<void> {
  // First, so that no match starts a session after the others have been resigned.
  await matches.withdraw(playerId);
  await sessions.resignAllOf(playerId);
}
