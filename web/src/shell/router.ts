import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** The server is wherever the page came from, path prefix included. */
export const SERVER_URL = new URL(".", location.href).href;

export interface Route {
  /** Such as `/play/:id`. A last part that ends in `?` may be left out. */
  readonly path: string;
  /** Takes the whole window, without the site's header. */
  readonly fullScreen?: boolean;
  render(params: Readonly<Record<string, string>>, query: URLSearchParams): ComponentChildren;
}

/** Routes live in the URL's fragment, so the site works under any path with no help from the server. */
export function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return hash;
}

/** `replace` leaves no entry in the history. */
export function navigate(href: string, { replace = false } = {}): void {
  if (replace) location.replace(href);
  else location.assign(href);
}

export function resolve(
  routes: readonly Route[],
  hash: string,
): { route: Route; page: ComponentChildren } | null {
  const [, path = "", query = ""] = /^#?([^?]*)\??(.*)$/.exec(hash)!;
  const parts = path.split("/").filter(Boolean);
  for (const route of routes) {
    const params = paramsOf(route.path.split("/").filter(Boolean), parts);
    if (params) return { route, page: route.render(params, new URLSearchParams(query)) };
  }
  return null;
}

function paramsOf(pattern: readonly string[], parts: readonly string[]): Record<string, string> | null {
  if (parts.length > pattern.length) return null;
  const params: Record<string, string> = {};
  for (const [index, expected] of pattern.entries()) {
    const part = parts[index];
    if (part === undefined) return expected.endsWith("?") ? params : null;
    // Unlike decodeURIComponent, this does not throw on a mangled link.
    if (expected.startsWith(":"))
      params[expected.replace(/[:?]/g, "")] = new URLSearchParams(`p=${part}`).get("p")!;
    else if (expected !== part) return null;
  }
  return params;
}
