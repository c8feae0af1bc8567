import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";

export interface Integrity extends Feature {}

export async function createIntegrity(_services: Pick<Services, "core">): Promise<Integrity> {
  return { routes: [] };
}
