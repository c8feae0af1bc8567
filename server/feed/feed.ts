import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";

export interface Feed extends Feature {}

export async function createFeed(_services: Pick<Services, "core">): Promise<Feed> {
  return { routes: [] };
}
