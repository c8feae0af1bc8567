import { SERVER_URL } from "./router.ts";

/**
 * Keeps this build of the site on the device, so that it opens with no network. Browsers allow that only
 * over HTTPS and on localhost; elsewhere a page that stays open still plays.
 */
export async function keepSiteCopy(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const wanted = new Set([SERVER_URL, ...loaded.filter((url) => url.startsWith(`${SERVER_URL}assets/`))]);
  const cache = await caches.open(SERVER_URL);
  await cache.addAll([...wanted]);
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  await navigator.serviceWorker.register(new URL("offline-worker.js", SERVER_URL));
  await navigator.serviceWorker.ready;
}
