import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";

export interface Dailies extends Feature {}

export async function createDailies(_services: Pick<Services, "core">): Promise<Dailies> {
  return { routes: [] };
}
