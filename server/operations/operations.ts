import * as z from "zod";
import type { Feature } from "../core.ts";
import { route } from "../http/route.ts";
import type { Services } from "../services.ts";

export interface Operations extends Feature {}

export async function createOperations(_services: Pick<Services, "core">): Promise<Operations> {
  const health = route({
    method: "get",
    path: "/healthz",
    summary: "Whether the process is serving",
    access: "public",
    reply: z.object({ ok: z.literal(true) }),
    handle: () => ({ ok: true as const }),
  });
  return { routes: [health] };
}
