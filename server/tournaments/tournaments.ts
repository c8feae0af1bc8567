import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";

export interface Tournaments extends Feature {}

export async function createTournaments(_services: Pick<Services, "core">): Promise<Tournaments> {
  return { routes: [] };
}
