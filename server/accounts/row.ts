import { sql } from "kysely";
import type { RawBuilder } from "kysely";
import type { Profile } from "../../shared/protocol/accounts.ts";
import type { HotQuery } from "../platform/database/hot-query.ts";
import { ApiError } from "../platform/http/api-error.ts";
import { DAY_MS } from "../platform/time/durations.ts";
import type { PlayerRow } from "./tables.ts";

const CALLER_COLUMNS = [
  "id",
  "name",
  "name_unchecked",
  "revoked_at",
  "banned_at",
  "ban_reason",
  "seen_day",
] as const;
/** What every request reads of its player. */
export type CallerRow = Pick<PlayerRow, (typeof CALLER_COLUMNS)[number]>;

export function callerBy(column: "id" | "external_id"): HotQuery<{ value: string }, CallerRow> {
  return (db, { value }) => db.selectFrom("players").select(CALLER_COLUMNS).where(column, "=", value);
}

export function dayOf(time: number): number {
  return Math.floor(time / DAY_MS);
}

export function profileOf(row: PlayerRow): Profile {
  const kind = row.external_id !== null ? "studio" : row.claimed_name !== null ? "claimed" : "guest";
  return { id: row.id, name: row.name, kind, claimedName: row.claimed_name, createdAt: row.created_at };
}

export function assertNotBanned({
  banned_at,
  ban_reason,
}: Pick<PlayerRow, "banned_at" | "ban_reason">): void {
  if (banned_at === null) return;
  if (ban_reason === null) throw new ApiError("auth.banned");
  throw new ApiError("auth.banned", `This account is banned. The reason given: ${ban_reason}`);
}

/** The next `revoked_at`. It rises even within one millisecond, or on a node whose clock is behind. */
export function revocation(now: number): RawBuilder<number> {
  return sql<number>`case when revoked_at < ${now} then ${now} else revoked_at + 1 end`;
}
