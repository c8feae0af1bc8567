import type { Generated, Selectable } from "kysely";
import type { Tables } from "../../platform/database/tables.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** A game's day, stored when its first player asks for the deal. */
    dailies: {
      /** The `contest_id` of its sessions. */
      id: string;
      game: string;
      preset: string;
      starts_at: number;
      ends_at: number;
      opens_at: number;
      /** Once closed, it takes no attempt and its seed is public. Once published, so are all its replays. */
      phase: Generated<"open" | "closed" | "published">;
      /** JSON: the `Deal`. Null from when it is withdrawn until the next player asks for one. */
      deal: string | null;
    };
    daily_attempts: { player_id: string; daily_id: string; session_id: string };
  }
}

export type DailyRow = Selectable<Tables["dailies"]>;
