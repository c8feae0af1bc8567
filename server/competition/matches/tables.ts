import type { MatchInfo, MatchMode } from "../../../shared/protocol/matches.ts";
import type { Tables } from "../../platform/database/tables.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    matches: {
      id: string;
      mode: MatchMode;
      game: string;
      preset: string;
      phase: MatchInfo["phase"];
      version: number;
      /** 1 until nothing more can happen in its room. A code names one live match. */
      live: number;
      code: string | null;
      capacity: number;
      /** Of an asynchronous duel: the first player, and the rating that they entered with. */
      opener_id: string | null;
      opener_rating: number | null;
      created_at: number;
      starts_at: number | null;
      ended_at: number | null;
      /** When time alone may next change it. */
      due_at: number | null;
      cancelled: MatchInfo["cancelled"];
      rematch_id: string | null;
    };
    match_players: {
      match_id: string;
      player_id: string;
      joined_at: number;
      /** Once play has begun, 0 means that they have left, and want no rematch. */
      ready: number;
      /** The latest socket to the match's room, so that an older one's closing counts for nothing. */
      connection: string | null;
      /** The node that has that socket, or that had their socket to the queue. */
      node: string | null;
      /** When that socket closed, or when they joined if they have yet to open one. */
      away_at: number | null;
      no_show: number;
      session_id: string | null;
      rating: number | null;
      provisional: number | null;
      /** Null until their session has finished. */
      progress: number | null;
    };
    /** A player's one place in a queue. It lasts until the duel starts, so that a no-show costs the other nothing. */
    queue_tickets: {
      player_id: string;
      holder: string;
      game: string;
      preset: string;
      rating: number;
      provisional: number;
      last_opponent: string | null;
      joined_at: number;
      connection: string | null;
      /** The node that has the player's socket. */
      node: string | null;
      /** It can be paired until then, while that node lives and keeps this in the future. */
      present_until: number;
      match_id: string | null;
    };
  }
}

export type MatchRow = Tables["matches"];
export type Entrant = Tables["match_players"];
export type TicketRow = Tables["queue_tickets"];
