import type { History, HistoryQuery } from "../../shared/protocol/profiles.ts";
import type { SessionInfo } from "../../shared/protocol/sessions.ts";
import type { Core } from "../core.ts";
import { makeTimeCursor, pageOf, parseTimeCursor } from "../http/paging.ts";
import { infoOf } from "../sessions/row.ts";
import { outlinesOf, rowsOf } from "./player-sessions.ts";
import type { Outline, Place } from "./player-sessions.ts";

/** A page of a player's open or finished sessions, newest first. */
export async function readHistory(
  { store: { db }, clock }: Core,
  playerId: string,
  state: "open" | "finished",
  query: HistoryQuery,
): Promise<History> {
  const { limit, cursor } = query;
  const wanted = (session: Outline): boolean =>
    (session.finished_at === null) === (state === "open") &&
    (["game", "preset", "mode"] as const).every(
      (field) => query[field] === undefined || query[field] === session[field],
    );

  const found: Outline[] = [];
  const before = cursor === undefined ? undefined : placeAt(cursor);
  for await (const batch of outlinesOf(db, playerId, { before, open: state === "open" })) {
    found.push(...batch.filter(wanted));
    if (found.length > limit) break;
  }
  const { page, next } = pageOf(found, limit, ({ started_at, id }) => makeTimeCursor(started_at, id));
  const sessions: SessionInfo[] = [];
  for await (const rows of rowsOf(db, page)) sessions.push(...rows.map((row) => infoOf(row, clock.now())));
  return { sessions, next };
}

function placeAt(cursor: string): Place {
  const [started_at, id] = parseTimeCursor(cursor);
  return { started_at, id };
}
