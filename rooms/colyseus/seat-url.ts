/** `PREFIX/processId/roomId?QUERY`. Colyseus ends the process on a URL that it cannot parse. */
const ROOM_URL = /^(?<path>(?:\/+[\w.~%-]+){0,8}\/+(?<processId>[\w-]+)\/[\w-]+)\?(?<query>.*)$/;
/** What Colyseus's clients add by themselves, in any order. */
const STOCK_PARAMETERS = new Set(["sessionId", "skipHandshake", "reconnectionToken", "_authToken"]);

/**
 * A socket's URL with only what a seat needs, or null if it asks for no seat and may be the host application's.
 * The seat is the credential, and no seat is held for a reconnection, which Colyseus would wait 15 s to find out.
 */
export function seatUrl(url: string, ownProcessId: string): string | null {
  const { path, processId, query } = ROOM_URL.exec(url)?.groups ?? {};
  const parameters = new URLSearchParams(query);
  const sessionId = parameters.get("sessionId") ?? "";
  if (!/^[\w-]+$/.test(sessionId)) return null;
  const isStock = [...parameters.keys()].every((name) => STOCK_PARAMETERS.has(name));
  if (!isStock && processId !== ownProcessId) return null;
  return `${path}?sessionId=${sessionId}${parameters.has("skipHandshake") ? "&skipHandshake=1" : ""}`;
}
