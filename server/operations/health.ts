import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import * as z from "zod";
import { ApiError } from "../http/api-error.ts";
import { route } from "../http/route.ts";
import type { Route } from "../http/route.ts";
import type { Services } from "../services.ts";

/** Within the second that probes usually wait. */
const DATABASE_ANSWER_MS = 900;

export function healthRoutes({ core, node }: Pick<Services, "core" | "node">): Route[] {
  async function faults(): Promise<string[]> {
    if (node.leaving) return ["the node is draining"];
    const answered = sql`select 1`.execute(core.store.db).then(
      () => true,
      () => false,
    );
    const reads = await Promise.race([answered, sleep(DATABASE_ANSWER_MS, false, { ref: false })]);
    return [
      ...(reads && !node.journal.fenced ? [] : ["the database is away or refuses writes"]),
      ...(core.realtime.redis === "down" ? ["Redis is away"] : []),
    ];
  }

  const reply = z.object({ ok: z.literal(true) });
  return [
    route({
      method: "get",
      path: "/healthz",
      summary: "Whether the process is serving",
      access: "public",
      reply,
      handle: () => ({ ok: true as const }),
    }),
    route({
      method: "get",
      path: "/readyz",
      summary: "Whether the node has its stores and is not draining; 503 with the reason if not",
      access: "public",
      reply,
      async handle() {
        const found = await faults();
        if (found.length > 0) throw new ApiError("server.unavailable", `Not ready: ${found.join("; ")}.`);
        return { ok: true as const };
      },
    }),
  ];
}
