import type { AccountTables } from "../accounts/tables.ts";
import type { DealerTables } from "../dealer/tables.ts";
import type { ProofTables } from "../proof/tables.ts";
import type { BoardTables } from "../boards/tables.ts";
import type { DailyTables } from "../dailies/tables.ts";
import type { RatingTables } from "../ratings/tables.ts";
import type { MatchTables } from "../matches/tables.ts";
import type { TournamentTables } from "../tournaments/tables.ts";
import type { IntegrityTables } from "../integrity/tables.ts";
import type { AdminTables } from "../admin/tables.ts";
import type { IdempotencyTables } from "../http/idempotency.ts";
import type { JobTables } from "../jobs.ts";
import type { ResultTables } from "../results/tables.ts";
import type { SessionTables } from "../sessions/tables.ts";
import type { MigrationTables } from "./migrate.ts";
import type { SecretTables } from "./secrets.ts";

/** Times are milliseconds since 1970, flags are 0 or 1, and JSON is text, so that both databases agree. */
export interface Tables
  extends
    MigrationTables,
    SecretTables,
    JobTables,
    IdempotencyTables,
    AccountTables,
    SessionTables,
    ResultTables,
    DealerTables,
    ProofTables,
    BoardTables,
    DailyTables,
    RatingTables,
    MatchTables,
    TournamentTables,
    IntegrityTables,
    AdminTables {}
