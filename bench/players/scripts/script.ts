// To add a kind of script, export a `Script` from a file in this folder and put it in `list.ts`.
import type { LogEntry } from "../../../shared/session/session.ts";
import type { Chance } from "../chance.ts";
import type { Move, PlayedDeal } from "../deals.ts";
import { Connection, WIRED } from "../networks.ts";

/** Plays a deal, and gives the log that the server would store: each action with the time of its arrival. */
export type SimulatedPlayer = (deal: PlayedDeal) => LogEntry[];

export interface Script {
  readonly name: string;
  /** One copy, with settings of its own drawn from `chance`. It is called again for each deal. */
  create(chance: Chance): SimulatedPlayer;
}

/** All that a cheat learns from a game. */
export interface Trial {
  readonly score: number;
  readonly held: boolean;
}

/** A script that searches for the best score that is never held. */
export interface AdaptiveScript {
  readonly name: string;
  /**
   * `attempt` plays some games on a new account, and tells how each stands afterwards. The benchmark keeps
   * the best score of any attempt in which nothing was ever held, and allows `attempts` of them.
   */
  search(
    attempt: (player: SimulatedPlayer, games: number) => Trial[],
    attempts: number,
    chance: Chance,
  ): void;
}

/** Sends moves over a good connection, after waiting `delay` milliseconds before each. */
export function sent(moves: readonly Move[], delay: (index: number) => number, chance: Chance): LogEntry[] {
  const connection = new Connection(WIRED, chance);
  let now = connection.delay();
  return moves.map(({ action }, index) => ({ action, at: connection.arrival((now += delay(index))) }));
}
