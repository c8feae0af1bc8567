import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import type { HotQuery } from "../database/hot-query.ts";
import type { Db, Store, Tx } from "../database/store.ts";
import { BATCH_ROWS, pace } from "../pacing/pace.ts";
import type { Clock } from "../time/clock.ts";
import { DAY_MS, MINUTE_MS } from "../time/durations.ts";
import type { Jobs } from "../time/jobs.ts";
import { ApiError } from "./api-error.ts";

interface Needs {
  readonly store: Store;
  readonly clock: Clock;
  readonly jobs: Jobs;
}

interface KeptReply {
  /** A hash of the request, keyed by its idempotency key. */
  id: string;
  /** The reply's JSON, encrypted under another part of that hash. */
  sealed: string;
  kept_at: number;
}

declare module "../database/tables.ts" {
  interface Tables {
    kept_replies: KeptReply;
  }
}

/**
 * Stores a request's reply in the transaction that does its work, so that neither exists without the
 * other, and gives the reply back. If a repeat of the request has got there first, it throws, which undoes the work.
 */
export type Keep<Reply> = (tx: Tx, reply: Reply) => Promise<Reply>;

/** For a caller that sent no key, or did not come over HTTP. */
export async function keepNothing<Reply>(_tx: Tx, reply: Reply): Promise<Reply> {
  return reply;
}

/** The key is all that guards a new guest's token, so it must be long enough to be random. */
export const IDEMPOTENCY_KEY = /^[!-~]{16,255}$/;

/** Outlasts any outage that a client waits through. */
const KEPT_MS = DAY_MS;

const CIPHER = "aes-256-gcm";
const ID_BYTES = 16;
const CIPHER_KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

const findReply: HotQuery<{ id: string }, Pick<KeptReply, "sealed">> = (db, { id }) =>
  db.selectFrom("kept_replies").select("sealed").where("id", "=", id);

const insertReply: HotQuery<KeptReply, Pick<KeptReply, "id">> = (db, row) =>
  db
    .insertInto("kept_replies")
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .returning("id");

/**
 * Answers a repeated request as the first was answered, on any node. A reply may hold a token or a
 * recovery code, so it is sealed with the request itself, of which nothing is stored but a hash.
 */
export class Idempotency {
  readonly #core: Needs;

  constructor(core: Needs) {
    this.#core = core;
    core.jobs.add({ name: "kept-replies", everyMs: MINUTE_MS, shared: true, run: () => this.#forgetOld() });
  }

  /** `request` is all that tells one request from another, its token included. A refusal is not kept. */
  async once(
    key: string,
    request: string,
    work: (keep: Keep<unknown>) => Promise<unknown>,
  ): Promise<unknown> {
    if (!IDEMPOTENCY_KEY.test(key))
      throw new ApiError(
        "request.invalid",
        "Idempotency-Key: expected 16 to 255 random characters, such as a UUID",
      );
    const { store, clock } = this.#core;
    const digest = createHmac("sha512", key).update(request).digest();
    const id = digest.toString("base64url", 0, ID_BYTES);
    const secret = digest.subarray(-CIPHER_KEY_BYTES);

    const earlier = await store.first(findReply, { id });
    if (earlier) return unseal(secret, earlier.sealed);

    let kept = false;
    async function keepIn(db: Db, reply: unknown): Promise<unknown> {
      const row = { id, sealed: seal(secret, reply), kept_at: clock.now() };
      if (!(await store.first(insertReply, row, db))) throw new ApiError("server.unavailable");
      kept = true;
      return reply;
    }
    try {
      const reply = await work((tx, value) => keepIn(tx.db, value));
      return kept ? reply : await keepIn(store.db, reply);
    } catch (error) {
      // Two copies ran side by side, and this one failed because the other has done the work.
      const other = error instanceof ApiError && (await store.first(findReply, { id }));
      if (other) return unseal(secret, other.sealed);
      throw error;
    }
  }

  async #forgetOld(): Promise<void> {
    const { db } = this.#core.store;
    const old = db
      .selectFrom("kept_replies")
      .select("id")
      .where("kept_at", "<", this.#core.clock.now() - KEPT_MS)
      .limit(BATCH_ROWS);
    const forget = db.deleteFrom("kept_replies").where("id", "in", old);
    while ((await forget.executeTakeFirstOrThrow()).numDeletedRows > 0) await pace();
  }
}

function seal(secret: Buffer, reply: unknown): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, secret, nonce);
  const text = [cipher.update(JSON.stringify(reply)), cipher.final()];
  return Buffer.concat([nonce, ...text, cipher.getAuthTag()]).toString("base64");
}

function unseal(secret: Buffer, sealed: string): unknown {
  const bytes = Buffer.from(sealed, "base64");
  const cipher = createDecipheriv(CIPHER, secret, bytes.subarray(0, NONCE_BYTES));
  cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  const text = [cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()];
  return JSON.parse(Buffer.concat(text).toString());
}
