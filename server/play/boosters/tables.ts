import type { Generated } from "kysely";
import type { BoosterEntry } from "../../../shared/protocol/boosters.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** Each is the sum of its entries' changes, and never below zero. */
    booster_balances: { wallet: string; booster: string; count: number };
    /** Every change to a balance. A wallet has one entry at most for each key and kind. */
    booster_entries: {
      id: Generated<number>;
      wallet: string;
      kind: BoosterEntry["kind"];
      booster: string;
      change: number;
      at: number;
      key: string | null;
      session_id: string | null;
    };
  }
}
