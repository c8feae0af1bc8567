import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { ApiError } from "../../platform/http/api-error.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { GameCore } from "../../play/core.ts";
import type { Node } from "../../play/nodes/node.ts";

interface Needs {
  readonly core: GameCore;
  readonly node: Node;
}

/** Within the second that probes usually wait. */
const DATABASE_ANSWER_MS = 900;

export function healthRoutes({ core, node }: Needs): Route[] {
  /** Redis does not count: games go on without it, and a load balancer would remove every node at once. */
  async function fault(): Promise<string | null> {
    if (node.leaving) return "the node is draining";
    const writable = await Promise.race([
      core.store.isWritable(),
      sleep(DATABASE_ANSWER_MS, false, { ref: false }),
    ]);
    return writable && !node.journal.fenced ? null : "the database is away or refuses writes";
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
      summary: "Whether the node can write to its database and is not draining; 503 with the reason if not",
      access: "public",
      reply,
      async handle() {
        const found = await fault();
        if (found !== null) throw new ApiError("server.unavailable", `Not ready: ${found}.`);
        return { ok: true as const };
      },
    }),
  ];
}
