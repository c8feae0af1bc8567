import { auditPageSchema, auditQuerySchema } from "../../../shared/protocol/admin.ts";
import type { Accounts } from "../../accounts/accounts.ts";
import type { Boards } from "../../competition/boards/boards.ts";
import type { Matches } from "../../competition/matches/matches.ts";
import type { Ratings } from "../../competition/ratings/ratings.ts";
import type { Tournaments } from "../../competition/tournaments/tournaments.ts";
import type { Integrity } from "../../fair-play/fair-play.ts";
import { readAudit } from "../../platform/audit/audit.ts";
import type { Feature } from "../../platform/core.ts";
import { route } from "../../platform/http/route.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { Proof } from "../../play/proof/proof.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import type { Settlement } from "../../play/results/settlement.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import { Bans } from "./bans.ts";
import { exportRoutes } from "./export-routes.ts";
import { figuresRoute } from "./figures.ts";
import { playerRoutes } from "./player-routes.ts";
import { reviewRoutes } from "./review-routes.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly settlement: Settlement;
  readonly sessions: Sessions;
  readonly accounts: Accounts;
  readonly proof: Proof;
  readonly dealer: Dealer;
  readonly boards: Boards;
  readonly ratings: Ratings;
  readonly matches: Matches;
  readonly tournaments: Tournaments;
  readonly integrity: Integrity;
}

export function createAdmin(services: Needs): Feature {
  const { core } = services;
  return {
    routes: [
      figuresRoute(services),
      ...playerRoutes(services, new Bans(services)),
      ...reviewRoutes(services),
      ...exportRoutes(services),
      route({
        method: "get",
        path: "/v1/admin/audit",
        summary: "List what operators have done, newest first",
        access: "operator",
        roles: ["moderate"],
        query: auditQuerySchema,
        reply: auditPageSchema,
        handle: ({ query }) => readAudit(core.store.db, query),
      }),
    ],
  };
}
