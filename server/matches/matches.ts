import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";

export interface Matches extends Feature {}

export async function createMatches(_services: Pick<Services, "core">): Promise<Matches> {
  return { routes: [] };
}
