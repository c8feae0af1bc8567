import type { History, HistoryQuery } from "../../../shared/protocol/profiles.ts";
import type { Core } from "../../platform/core.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import { makeTimeCursor, pageOf, parseTimeCursor } from "../../platform/http/paging.ts";
import { laterEditionsOf } from "../../play/catalogue/edition-key.ts";
import { infoOf } from "../../play/sessions/row.ts";
import { BY_START, selectOutlines } from "./player-sessions.ts";

/** With the outline, every column but the log, which may be a thousand times as long as the rest. */
const DETAILS = [
  "player_id",
  "rules_version",
  "scoring",
  "contest_id",
  "pack",
  "level_id",
  "level_number",
  "offline",
  "stars",
  "deal",
  "time_limit_ms",
  "refunded_ms",
  "skew_ms",
  "deadline",
  "opens_at",
  "node",
  "owner",
  "hosted",
  "holder",
  "reason",
  "receipt",
  "boosters_allowed",
  "boosters_used",
  "hints",
  "hinted_seq",
  "counted",
] as const;

/** A page of a player's open or finished sessions, newest first. */
export async function readHistory(
  { store: { db }, clock }: Core,
  playerId: string,
  state: "open" | "finished",
  query: HistoryQuery,
): Promise<History> {
  const { limit, cursor } = query;
  let wanted = selectOutlines(db, playerId)
    .select(DETAILS)
    .where("finished_at", state === "open" ? "is" : "is not", null);
  // The index of a player's sessions holds these fields, so those that do not match are never read.
  for (const field of ["game", "mode"] as const)
    if (query[field] !== undefined) wanted = wanted.where(field, "=", query[field]);
  const { preset } = query;
  if (preset !== undefined)
    wanted = wanted.where((eb) => eb("preset", "=", preset).or("preset", "like", laterEditionsOf(preset)));
  const after = cursor === undefined ? undefined : parseTimeCursor(cursor);
  const first = await pagesOf(wanted, BY_START, { after, direction: "desc", size: limit + 1 }).next();
  const found = first.done ? [] : first.value;
  const { page, next } = pageOf(found, limit, ({ started_at, id }) => makeTimeCursor(started_at, id));
  return { sessions: page.map((row) => infoOf({ ...row, log: null }, clock.now())), next };
}
