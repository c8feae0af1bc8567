import type { Generated } from "kysely";
import type { Status } from "../../../shared/protocol/sessions.ts";

/** What a schedule hands on to each of its tournaments. */
export interface Terms {
  name: string;
  game: string;
  preset: string;
  rounds: number;
  entry_limit: number | null;
  require_established: number;
  require_claim: string | null;
}

export interface TournamentRow extends Terms {
  id: string;
  schedule_id: string | null;
  entrants: number;
  starts_at: number;
  ends_at: number;
  /** When it was found to have ended with no round open. */
  closed_at: number | null;
  review_ends_at: number | null;
  /** When its standings stopped following corrections. */
  frozen_at: number | null;
  amended_at: number | null;
  /** The cursor in its final standings from which the feed has yet to be told of the places. Null if none is due. */
  unannounced: string | null;
}

export interface ScheduleRow extends Terms {
  id: string;
  pattern: string;
  time_zone: string;
  duration_minutes: number | null;
  created_at: number;
  /** When the tournament that it last announced starts, and the one after is due. Null once stopped. */
  next_at: number | null;
}

declare module "../../platform/database/tables.ts" {
  interface Tables {
    tournaments: Omit<TournamentRow, "require_established"> & { require_established: Generated<number> };
    tournament_schedules: ScheduleRow;
    tournament_entrants: { player_id: string; tournament_id: string };
    tournament_rounds: {
      player_id: string;
      tournament_id: string;
      number: number;
      session_id: string;
      finished_at: number | null;
      /** Its result's, kept up to date even once the standings are frozen. */
      status: Status | null;
      /** What the round adds to the sum: null unless its result is accepted, or was at the freeze or an amendment. */
      score: number | null;
    };
  }
}
