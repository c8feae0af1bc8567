import type { Tables } from "../../platform/database/tables.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** A player's best on each level that they have won. It outlasts the level's time in its pack. */
    level_progress: {
      player_id: string;
      game: string;
      pack: string;
      level_id: string;
      stars: number;
      score: number;
      /** The stars that count on the pack's board, which leaves offline wins out, and when they were first earned. */
      board_stars: number;
      board_at: number;
    };
    /** What each status of a campaign win did to its player's progress, for the feed. */
    level_gains: {
      session_id: string;
      /** Which of the session's ledger entries it goes with, from 1. */
      step: number;
      /** 1 if the level came to be won, -1 if it ceased to be, and otherwise 0. */
      won: number;
      stars: number;
    };
    /** Every level that a pack has had, as it was last published. */
    pack_levels: {
      game: string;
      pack: string;
      level_id: string;
      number: number;
      title: string;
      /** 1 once its pack has been published without it. A pack that is retired whole keeps its levels. */
      removed: number;
      /** The revision that changed `removed`, until the pack's board has been brought in line; then 0. */
      recount: number;
    };
  }
}

export type ProgressRow = Tables["level_progress"];
export type LevelKey = Pick<ProgressRow, "player_id" | "game" | "pack" | "level_id">;
export type PackKey = Omit<LevelKey, "level_id">;
