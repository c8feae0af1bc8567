import type { Services } from "../../app/services.ts";
import type { Feature } from "../../platform/core.ts";
import { scheduleExpiry } from "./expiry.ts";
import { healthRoutes } from "./health.ts";
import { metricsRoute } from "./metrics.ts";

export async function createOperations(
  services: Pick<Services, "core" | "node" | "sessions" | "settlement" | "dealer">,
): Promise<Feature> {
  scheduleExpiry(services.core);
  return { routes: [...healthRoutes(services), metricsRoute(services)] };
}
