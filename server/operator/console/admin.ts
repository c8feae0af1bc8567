import { auditPageSchema, auditQuerySchema } from "../../../shared/protocol/admin.ts";
import type { Services } from "../../app/services.ts";
import { readAudit } from "../../platform/audit/audit.ts";
import type { Feature } from "../../platform/core.ts";
import { route } from "../../platform/http/route.ts";
import { Bans } from "./bans.ts";
import { exportRoutes } from "./export-routes.ts";
import { figuresRoute } from "./figures.ts";
import { KeyCheck } from "./key-check.ts";
import { playerRoutes } from "./player-routes.ts";
import { reviewRoutes } from "./review-routes.ts";
import { prepareKey } from "./stored-key.ts";

export interface Admin extends Feature {
  /** Throws unless the token is the operator key. */
  authenticate(token: string | undefined, address: string): Promise<void>;
}

export async function createAdmin(services: Omit<Services, "admin">): Promise<Admin> {
  const { core } = services;
  await prepareKey(core);
  const keyCheck = new KeyCheck(core);
  return {
    authenticate: (token, address) => keyCheck.authenticate(token, address),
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
        query: auditQuerySchema,
        reply: auditPageSchema,
        handle: ({ query }) => readAudit(core.store.db, query),
      }),
    ],
  };
}
