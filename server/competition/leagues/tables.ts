import type { Generated, Selectable } from "kysely";
import type { Tables } from "../../platform/database/tables.ts";

/** Names one period of one league. */
export interface PeriodKey {
  league: string;
  starts_at: number;
}

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** Only a period that somebody has played in has a row. */
    league_periods: PeriodKey & {
      ends_at: number;
      /** JSON: its `LeagueTerms`. */
      terms: string;
      review_ms: number;
      /** Set when it is found to have ended. */
      review_ends_at: number | null;
      /** When its points stopped following corrections. */
      frozen_at: number | null;
      /** The number of the last cohort whose final places are recorded. */
      closed_through: number;
      /** When all of them were. */
      closed_at: number | null;
      amended_at: number | null;
    };
    /** A tier is an index into the period's tiers. */
    league_cohorts: PeriodKey & { number: number; tier: number; vacancies: number };
    league_members: PeriodKey & {
      player_id: string;
      /** Null, as is `cohort`, until they are seated. */
      tier: number | null;
      cohort: number | null;
      joined_at: number;
      /** JSON: their best accepted results, kept up to date even once the period is frozen. */
      results: Generated<string>;
      /** What those add up to, or did at the freeze or an amendment. Null for none. */
      points: number | null;
      /** When the last of them ended. The earlier wins a tie. */
      points_at: Generated<number>;
      /** 1 while `points` leaves out a correction. */
      pending: Generated<number>;
      /** Null until their cohort is closed. */
      next_tier: number | null;
    };
  }
}

export type PeriodRow = Tables["league_periods"];
export type MemberRow = Selectable<Tables["league_members"]>;
export type SeatedRow = MemberRow & { tier: number; cohort: number };
