import type {} from "../../platform/database/tables.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    board_entries: {
      player_id: string;
      board: string;
      /** Text whose order is the board's order: see `placeOf`. */
      place: string;
      score: number;
      at: number;
      session_id: string | null;
    };
    /** How many of a board's entries lie from the place `start` up to the next span of the same level. */
    board_spans: { board: string; level: number; start: string; size: number };
  }
}
