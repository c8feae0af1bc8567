import type { Feature } from "../core.ts";
import type { Services } from "../services.ts";

export interface Boards extends Feature {}

export async function createBoards(_services: Pick<Services, "core">): Promise<Boards> {
  return { routes: [] };
}
