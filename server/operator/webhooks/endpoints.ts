import { randomBytes } from "node:crypto";
import { sql } from "kysely";
import type { Warning } from "../../../shared/protocol/admin.ts";
import { FEED_EXTRAS } from "../../../shared/protocol/feed.ts";
import type { FeedExtra } from "../../../shared/protocol/feed.ts";
import type { IssuedWebhook, NewWebhook, Webhook } from "../../../shared/protocol/webhooks.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { OperatorAction } from "../../platform/audit/audit.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { randomId } from "../../platform/ids.ts";
import type { FeedNumbers } from "../feed/numbering.ts";
import { lockMaker } from "../keys/maker.ts";
import type { WebhookRow } from "./tables.ts";

/** Each reads the whole feed for itself. */
const MAX_WEBHOOKS = 10;
const SECRET_BYTES = 32;
/** A few are a receiver's restart. This many take half a minute. */
const FAILURES_TO_WARN_OF = 5;

const PAUSED = { due_at: null, sender: null } as const;

/** When an operator asked, and from where. */
type Asked = Pick<OperatorAction, "at" | "address">;

export function extrasOf({ include }: WebhookRow): FeedExtra[] {
  return FEED_EXTRAS.filter((extra) => include.split(",").includes(extra));
}

function describe(row: WebhookRow, numbers: FeedNumbers): Webhook {
  const { id, url, cursor, failures, problem, due_at } = row;
  const state = due_at === null ? "paused" : failures > 0 ? "failing" : "working";
  return {
    id,
    url,
    results: row.results === 1,
    include: extrasOf(row),
    createdAt: row.created_at,
    state,
    cursor,
    behind: numbers.countAfter(cursor),
    deliveredAt: row.delivered_at,
    failures,
    problem,
    retryAt: state === "failing" && row.sender === null ? due_at : null,
  };
}

/** Only the host, since the rest of an address may hold a token. */
async function log(db: Db, action: OperatorAction["action"], row: WebhookRow, asked: Asked): Promise<void> {
  const details = { name: new URL(row.url).host, cursor: row.cursor };
  await audit(db, { action, ...asked, subject: row.id, details });
}

function notFound(): ApiError {
  return new ApiError("webhook.not_found");
}

export async function listWebhooks(db: Db, numbers: FeedNumbers): Promise<Webhook[]> {
  const rows = await db.selectFrom("webhooks").selectAll().orderBy("created_at").orderBy("id").execute();
  return rows.map((row) => describe(row, numbers));
}

export async function createWebhook(
  tx: Tx,
  numbers: FeedNumbers,
  { url, results, include = [], cursor }: NewWebhook,
  asked: Asked,
): Promise<IssuedWebhook> {
  const { db } = tx;
  if (!results && include.every((extra) => extra === "campaign"))
    throw new ApiError("request.invalid", "include: with no results, choose at least one kind of outcome");
  if ((await db.selectFrom("webhooks").select("id").execute()).length >= MAX_WEBHOOKS)
    throw new ApiError("operator.too_many", `A server can have ${MAX_WEBHOOKS} webhooks at most.`);
  const row = await db
    .insertInto("webhooks")
    .values({
      id: randomId(),
      url,
      secret: `whsec_${randomBytes(SECRET_BYTES).toString("base64")}`,
      results: Number(results),
      include: include.join(),
      cursor: numbers.cursorAt(cursor === undefined ? numbers.last : numbers.entryAt(cursor)),
      created_at: asked.at,
      made_by: await lockMaker(tx),
      failures: 0,
      due_at: asked.at,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await log(db, "webhook.create", row, asked);
  return { ...describe(row, numbers), secret: row.secret };
}

/** Has it tried now, whether it was paused or backing off. */
export async function resumeWebhook(
  { db }: Tx,
  numbers: FeedNumbers,
  { id, cursor }: { id: string; cursor?: string | undefined },
  asked: Asked,
): Promise<Webhook> {
  const row = await db
    .updateTable("webhooks")
    .set({
      failures: 0,
      problem: null,
      // A node that is sending keeps it until its message is answered.
      due_at: sql`case when sender is null then ${asked.at} else due_at end`,
      ...(cursor !== undefined && { cursor: numbers.cursorAt(numbers.entryAt(cursor)) }),
    })
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirstOrThrow(notFound);
  await log(db, "webhook.resume", row, asked);
  return describe(row, numbers);
}

export async function deleteWebhook({ db }: Tx, id: string, asked: Asked): Promise<void> {
  const row = await db
    .deleteFrom("webhooks")
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirstOrThrow(notFound);
  await log(db, "webhook.delete", row, asked);
}

/** A restored database may be a trial copy, which must not tell the real back end whom to pay. */
export async function pauseAfterRestore({ db }: Tx): Promise<void> {
  const problem = "The database was restored. Resume it if this is the real server.";
  await db
    .updateTable("webhooks")
    .set({ ...PAUSED, problem })
    .execute();
}

export async function pauseMadeBy({ db }: Tx, revokedKey: string): Promise<void> {
  const problem = `The key ${revokedKey}, which made it, was revoked. Resume it if its address is yours.`;
  await db
    .updateTable("webhooks")
    .set({ ...PAUSED, problem })
    .where("made_by", "=", revokedKey)
    .execute();
}

export async function webhookWarnings(db: Db): Promise<Warning[]> {
  const stuck = await db
    .selectFrom("webhooks")
    .select("id")
    .where((eb) => eb("due_at", "is", null).or("failures", ">=", FAILURES_TO_WARN_OF))
    .executeTakeFirst();
  const message = "A webhook is failing or paused. Nothing is lost, but its messages are waiting.";
  return stuck ? [{ code: "webhook.failing", message }] : [];
}
