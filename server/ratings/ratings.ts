import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";

export interface Ratings extends Feature {}

export async function createRatings(_services: Pick<Services, "core">): Promise<Ratings> {
  return { routes: [] };
}
