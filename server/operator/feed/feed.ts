import { sql } from "kysely";
import type { NotNull } from "kysely";
import { feedPageSchema, feedQuerySchema } from "../../../shared/protocol/feed.ts";
import type { FeedPage, FeedQuery } from "../../../shared/protocol/feed.ts";
import type { Feature } from "../../platform/core.ts";
import type { Db } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { route } from "../../platform/http/route.ts";
import { splitEditionKey } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import { lastEntry } from "../../play/results/ledger.ts";
import { aidsOf } from "../../play/sessions/row.ts";

interface Needs {
  readonly core: GameCore;
}

export async function createFeed({ core }: Needs): Promise<Feature> {
  const read = route({
    method: "get",
    path: "/v1/admin/results",
    summary: "Read the results and their corrections in the order of settling, each exactly once",
    access: "operator",
    roles: ["feed"],
    query: feedQuerySchema,
    reply: feedPageSchema,
    handle: ({ query }) => readFeed(core.store.db, query),
  });
  return { routes: [read] };
}

/** Whether an entry ends a hold that came after its result had been accepted, and so perhaps paid for. */
const ENDS_RECALL = sql<boolean>`(ledger.previous_status = 'held' and exists (
  select 1 from ledger as recall where recall.session_id = ledger.session_id and recall.entry < ledger.entry
    and recall.status = 'held' and recall.previous_status = 'accepted'))`;
// A reader needs to know only whether to pay, so it sees such a hold as a void, and its lifting as a restoring.
const STATUS = sql<"accepted" | "void">`case ledger.status when 'held' then 'void' else ledger.status end`;
const PREVIOUS_STATUS = sql<
  FeedPage["results"][number]["previousStatus"]
>`case when ${ENDS_RECALL} then 'void' else ledger.previous_status end`;
const IS_NEWS = sql<boolean>`case ledger.status
  when 'held' then ledger.previous_status = 'accepted' when 'void' then not coalesce(${ENDS_RECALL}, false) else true end`;

/** The ledger numbers its entries in commit order, so none can later appear behind a cursor. */
async function readFeed(db: Db, { cursor, limit }: FeedQuery): Promise<FeedPage> {
  const after = Number(cursor);
  const last = await lastEntry(db);
  if (after > last) {
    throw new ApiError(
      "request.invalid",
      `cursor: the feed ends at ${last}. Is this another database, or one restored from a backup?`,
    );
  }
  // A stretch of the ledger and not a count of matches, so that a flood of held results cannot make a page slow.
  const until = Math.min(last, after + limit);
  const results = await db
    .selectFrom("ledger")
    .innerJoin("sessions", "sessions.id", "ledger.session_id")
    .innerJoin("players", "players.id", "sessions.player_id")
    .select([
      "entry",
      STATUS.as("status"),
      PREVIOUS_STATUS.as("previousStatus"),
      "recorded_at as recordedAt",
      "sessions.id as sessionId",
      "player_id as playerId",
      "players.external_id as userId",
      "sessions.game",
      "sessions.preset",
      "sessions.mode",
      "contest_id as contestId",
      "outcome",
      "reason",
      "score",
      "moves",
      "undos",
      "elapsed_ms as elapsedMs",
      "finished_at as finishedAt",
      "receipt",
      "hints",
      "boosters_used",
    ])
    .where("entry", ">", after)
    .where("entry", "<=", until)
    .where(IS_NEWS)
    .orderBy("entry")
    .$narrowType<Record<Settled, NotNull>>()
    .execute();
  return {
    // A session that was voided and then restored has a receipt again, which is not the void's.
    results: results.map(({ hints, boosters_used, ...result }) => ({
      ...result,
      ...splitEditionKey(result.preset),
      aids: aidsOf({ hints, boosters_used }),
      receipt: result.status === "void" ? null : result.receipt,
    })),
    next: String(until),
    more: until < last,
  };
}

type Settled = "outcome" | "reason" | "score" | "moves" | "undos" | "elapsedMs" | "finishedAt";
