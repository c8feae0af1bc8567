import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { Node } from "../../play/nodes/node.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import { scheduleExpiry } from "./expiry.ts";
import { healthRoutes } from "./health.ts";
import { createMetrics } from "./metrics.ts";
import type { Metrics } from "./metrics.ts";

interface Needs {
  readonly core: GameCore;
  readonly node: Node;
  readonly sessions: Sessions;
  readonly dealer: Dealer;
}

export async function createOperations(services: Needs): Promise<Metrics> {
  scheduleExpiry(services.core);
  const metrics = createMetrics(services);
  return { ...metrics, routes: [...healthRoutes(services), ...metrics.routes] };
}
