import { sql } from "kysely";
import type { NotNull } from "kysely";
import { feedPageSchema, feedQuerySchema } from "../../../shared/protocol/feed.ts";
import type { FeedOutcome, FeedPage, FeedQuery, FeedResult } from "../../../shared/protocol/feed.ts";
import { OUTCOME_KINDS } from "../../../shared/protocol/outcomes.ts";
import type { OutcomeKind } from "../../../shared/protocol/outcomes.ts";
import type { Feature } from "../../platform/core.ts";
import type { Db } from "../../platform/database/store.ts";
import { route } from "../../platform/http/route.ts";
import { splitEditionKey } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import { receiptOf } from "../../play/sessions/packed-receipt.ts";
import { aidsOf } from "../../play/sessions/row.ts";
import { levelNewsOf } from "./levels.ts";
import { FeedNumbers } from "./numbering.ts";

interface Needs {
  readonly core: GameCore;
}

export async function createFeed({ core }: Needs): Promise<Feature> {
  const read = route({
    method: "get",
    path: "/v1/admin/results",
    summary: "Read the results, the outcomes asked for and their corrections in order, each exactly once",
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
  FeedResult["previousStatus"]
>`case when ${ENDS_RECALL} then 'void' else ledger.previous_status end`;
const IS_NEWS = sql<boolean>`case ledger.status
  when 'held' then ledger.previous_status = 'accepted' when 'void' then not coalesce(${ENDS_RECALL}, false) else true end`;

/** No entry ever appears in the ledger behind one that has been read, and so none behind a cursor. */
export async function readFeed(db: Db, { cursor, limit, include = [] }: FeedQuery): Promise<FeedPage> {
  const numbers = await FeedNumbers.read(db);
  const after = numbers.entryAt(cursor);
  // A stretch of the ledger and not a count of matches, so that a flood of held results cannot make a page slow.
  const stretch = { after, until: Math.min(numbers.last, after + limit) };
  const kinds = OUTCOME_KINDS.filter((kind) => include.includes(kind));
  const numbered = <Item extends { entry: number }>(items: Item[]): Item[] =>
    items.map((item) => ({ ...item, entry: numbers.numberOf(item.entry) }));
  return {
    results: numbered(await resultsIn(db, stretch, include.includes("campaign"))),
    ...(kinds.length > 0 && { outcomes: numbered(await outcomesIn(db, stretch, kinds)) }),
    next: String(numbers.numberOf(stretch.until)),
    more: stretch.until < numbers.last,
  };
}

interface Stretch {
  readonly after: number;
  readonly until: number;
}

async function outcomesIn(db: Db, { after, until }: Stretch, kinds: OutcomeKind[]): Promise<FeedOutcome[]> {
  const rows = await db
    .selectFrom("ledger")
    .innerJoin("outcomes", "outcomes.id", "ledger.outcome_id")
    .innerJoin("players", "players.id", "outcomes.player_id")
    .select(["entry", "outcomes.kind", "subject", "ledger.recorded_at as recordedAt"])
    .select(["player_id as playerId", "players.external_id as userId", "value", "previous"])
    .where("entry", ">", after)
    .where("entry", "<=", until)
    .where("outcomes.kind", "in", kinds)
    .orderBy("entry")
    .execute();
  return rows.map(({ value, previous, ...head }) => ({
    ...head,
    value: value && JSON.parse(value),
    previous: previous && JSON.parse(previous),
  }));
}

async function resultsIn(db: Db, { after, until }: Stretch, withPacks: boolean): Promise<FeedResult[]> {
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
      "sessions.pack",
    ])
    .where("entry", ">", after)
    .where("entry", "<=", until)
    .where(IS_NEWS)
    .$if(!withPacks, (query) => query.where("sessions.pack", "is", null))
    .orderBy("entry")
    .$narrowType<Record<Settled, NotNull>>()
    .execute();
  const levels = await levelNewsOf(
    db,
    results.flatMap(({ entry, pack }) => (pack === null ? [] : entry)),
  );
  // A session that was voided and then restored has a receipt again, which is not the void's.
  return results.map(({ hints, boosters_used, pack: _pack, ...result }) => ({
    ...result,
    ...splitEditionKey(result.preset),
    ...levels.get(result.entry),
    aids: aidsOf({ hints, boosters_used }),
    receipt: result.status === "void" ? null : receiptOf(result),
  }));
}

type Settled = "outcome" | "reason" | "score" | "moves" | "undos" | "elapsedMs" | "finishedAt";
