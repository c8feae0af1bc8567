import { sql } from "kysely";
import type { Expression, SqlBool } from "kysely";
import type { Core } from "../../platform/core.ts";
import { randomId } from "../../platform/ids.ts";
import { pace } from "../../platform/pacing/pace.ts";
import { MINUTE_MS } from "../../platform/time/durations.ts";
import { readFeed } from "../feed/feed.ts";
import { FeedNumbers } from "../feed/numbering.ts";
import { extrasOf } from "./endpoints.ts";
import { send, TIMEOUT_MS } from "./message.ts";
import type { Failure, FeedItem } from "./message.ts";
import type { WebhookRow } from "./tables.ts";

const LOOK_EVERY_MS = 1000;
/** How long a sender keeps a webhook after each message. It outlasts one that times out, with room for nodes' clocks to differ. */
const RESERVED_MS = 3 * TIMEOUT_MS;
const FIRST_BACK_OFF_MS = 2000;
/** A receiver that has been mended waits no longer than this for all that is behind. */
const LONGEST_BACK_OFF_MS = 10 * MINUTE_MS;
const PAGE = 100;
/** By the convention, it asks that nothing more be sent. */
const GONE = 410;

/** Each webhook follows the feed by a cursor of its own, on one node at a time, and never passes a message that has failed. */
export class Deliveries {
  readonly #core: Core;
  readonly #runs = new Map<string, Promise<void>>();
  readonly #closing = new AbortController();

  constructor(core: Core) {
    this.#core = core;
    core.jobs.add({ name: "webhooks", everyMs: LOOK_EVERY_MS, shared: false, run: () => this.#startDue() });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#runs.values());
  }

  /** It does not wait for them, so that a slow receiver holds up no other. */
  async #startDue(): Promise<void> {
    const { store, log } = this.#core;
    const due = await store.db.selectFrom("webhooks").select(["id", "cursor"]).where(this.#isDue()).execute();
    if (due.length === 0) return;
    const numbers = await FeedNumbers.read(store.db);
    for (const { id, cursor } of due) {
      if (this.#closing.signal.aborted || this.#runs.has(id) || numbers.entryAt(cursor) === numbers.last)
        continue;
      const run = this.#run(id)
        .catch((error: unknown) =>
          log.warn({ cause: String(error), webhook: id }, "a webhook's run broke off"),
        )
        .finally(() => this.#runs.delete(id));
      this.#runs.set(id, run);
    }
  }

  #isDue(): Expression<SqlBool> {
    const now = this.#core.clock.now();
    // A time that lies further off than any could was set before the clock stepped back.
    return sql`(due_at <= ${now} or due_at > ${now + 2 * LONGEST_BACK_OFF_MS})`;
  }

  async #run(id: string): Promise<void> {
    const { store, clock } = this.#core;
    const sender = randomId();
    const webhook = await store.db
      .updateTable("webhooks")
      .set({ sender, due_at: clock.now() + RESERVED_MS })
      .where("id", "=", id)
      .where(this.#isDue())
      .returningAll()
      .executeTakeFirst();
    if (webhook === undefined) return;
    const failure = await this.#catchUp(webhook).catch((error: unknown) => {
      if (this.#closing.signal.aborted) return null;
      throw error;
    });
    await store.db
      .updateTable("webhooks")
      .set({ sender: null, due_at: clock.now(), ...(failure && this.#afterFailure(webhook, failure)) })
      .where("id", "=", id)
      .where("sender", "=", sender)
      .execute();
  }

  /** Ends at the feed's end, at a failure, or once the webhook is no longer this run's. */
  async #catchUp(webhook: WebhookRow): Promise<Failure | null> {
    const { store, clock } = this.#core;
    const { signal } = this.#closing;
    for (let more = true; more && !signal.aborted;) {
      await pace();
      const page = await readFeed(store.db, {
        cursor: webhook.cursor,
        limit: PAGE,
        include: extrasOf(webhook),
      });
      const items: FeedItem[] = [...(webhook.results ? page.results : []), ...(page.outcomes ?? [])];
      for (const item of items.sort((a, b) => a.entry - b.entry)) {
        const failure = await send(webhook, item, signal);
        if (failure !== null) return failure;
        await pace();
        const delivered = {
          cursor: String(item.entry),
          delivered_at: clock.now(),
          failures: 0,
          problem: null,
        };
        if (!(await this.#moveOn(webhook, delivered))) return null;
      }
      if (page.next !== webhook.cursor && !(await this.#moveOn(webhook, { cursor: page.next }))) return null;
      more = page.more;
    }
    return null;
  }

  /** Keeps the webhook longer too. False if another sender has it, or an operator has moved the cursor or removed the webhook. */
  async #moveOn(webhook: WebhookRow, changes: Partial<WebhookRow>): Promise<boolean> {
    const { store, clock } = this.#core;
    const { numUpdatedRows } = await store.db
      .updateTable("webhooks")
      .set({ ...changes, due_at: clock.now() + RESERVED_MS })
      .where("id", "=", webhook.id)
      .where("sender", "=", webhook.sender)
      .where("cursor", "=", webhook.cursor)
      .executeTakeFirstOrThrow();
    Object.assign(webhook, changes);
    return numUpdatedRows > 0;
  }

  #afterFailure({ id, failures }: WebhookRow, { problem, status, waitMs = 0 }: Failure): Partial<WebhookRow> {
    const { clock, log } = this.#core;
    log.warn({ webhook: id, problem }, "a webhook's message was not delivered");
    const backOffMs = Math.min(Math.max(FIRST_BACK_OFF_MS * 2 ** failures, waitMs), LONGEST_BACK_OFF_MS);
    return { failures: failures + 1, problem, due_at: status === GONE ? null : clock.now() + backOffMs };
  }
}
