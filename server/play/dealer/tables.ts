import type { Generated } from "kysely";
import type { Difficulty } from "../../../shared/contract/solver.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** Certified deals that nobody has been given. Taking one deletes it. */
    pooled_deals: {
      id: Generated<number>;
      pool: string;
      seed: string;
      par: number | null;
      difficulty: Difficulty;
    };
    /** The one deal of each ladder level that has been asked for. */
    ladder_deals: { name: string; seed: string; par: number | null };
    /** The line that an open session's hints follow. JSON: a `HintLine`. */
    hint_lines: { session_id: string; line: string };
  }
}
