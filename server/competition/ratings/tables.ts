import type { Generated, Selectable } from "kysely";
import type { RatingChange } from "../../../shared/protocol/ratings.ts";
import type { Tables } from "../../platform/database/tables.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    ratings: {
      player_id: string;
      game: string;
      preset: string;
      rating: number;
      /** As it was at `rated_at`. */
      deviation: number;
      volatility: number;
      wins: number;
      draws: number;
      losses: number;
      rated_at: number;
    };
    /** A duel counts for a player while their latest row for it is not `annulled`. */
    rating_changes: {
      id: Generated<number>;
      player_id: string;
      game: string;
      preset: string;
      match_id: string;
      cause: RatingChange["cause"];
      rating_before: number;
      rating_after: number;
      deviation: number;
      changed_at: number;
    };
    /** When a player leaves a rating board unless they duel again. None where the season ends first. */
    rating_lapses: { player_id: string; board: string; lapses_at: number };
  }
}

export type RatingRow = Tables["ratings"];
export type RatingKey = Pick<RatingRow, "player_id" | "game" | "preset">;
export type ChangeRow = Omit<Selectable<Tables["rating_changes"]>, "id">;
