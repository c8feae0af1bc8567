import type { Route } from "./route.ts";

export function openApiRoutes(_routes: readonly Route[]): Route[] {
  return [];
}
