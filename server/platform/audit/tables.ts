import type { Generated } from "kysely";
import type { AuditEntry } from "../../../shared/protocol/admin.ts";

declare module "../database/tables.ts" {
  interface Tables {
    /** What operators have done. It outlives accounts, so it holds ids and never a player's name. */
    audit_log: {
      id: Generated<number>;
      at: number;
      action: AuditEntry["action"];
      address: string | null;
      /** The name of the key. */
      operator: string | null;
      about_player: string | null;
      subject: string | null;
      /** For operators only. It is erased with the account that it is about. */
      note: string | null;
      /** JSON. */
      details: string;
    };
    /** Players who were banned so lately that a game of theirs may still be starting. */
    ejections: { banned_player: string; watch_until: number };
  }
}
