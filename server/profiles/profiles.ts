import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";

export interface Profiles extends Feature {}

export async function createProfiles(_services: Pick<Services, "core">): Promise<Profiles> {
  return { routes: [] };
}
