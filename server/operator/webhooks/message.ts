// One message, by the Standard Webhooks convention.
import { Webhook as Signer } from "standardwebhooks";
import type { FeedOutcome, FeedResult } from "../../../shared/protocol/feed.ts";
import type { WebhookMessage } from "../../../shared/protocol/webhooks.ts";
import { derivedId } from "../../platform/ids.ts";
import type { WebhookRow } from "./tables.ts";

export type FeedItem = FeedResult | FeedOutcome;

/** Why a message was not delivered. It never quotes the address or the reply, either of which may hold a secret. */
export interface Failure {
  readonly problem: string;
  readonly status?: number;
  /** How long the receiver has asked to be left alone. */
  readonly waitMs?: number;
}

/** The least that the convention recommends. */
export const TIMEOUT_MS = 15_000;

/** The same at every try. More than the item's number, so that two servers can share a receiver. */
function idOf({ entry, playerId, recordedAt }: FeedItem): string {
  return `msg_${derivedId(String(entry), playerId, String(recordedAt))}`;
}

function messageOf(data: FeedItem): WebhookMessage {
  const timestamp = new Date(data.recordedAt).toISOString();
  if (!("kind" in data)) return { type: `result.${data.status}`, timestamp, data };
  const event = data.value === null ? "withdrawn" : data.previous === null ? "decided" : "amended";
  return { type: `${data.kind}.${event}`, timestamp, data };
}

/** Gives null once the receiver has taken the item. Rejects only if `stopping` fires. */
export async function send(
  { url, secret }: Pick<WebhookRow, "url" | "secret">,
  item: FeedItem,
  stopping: AbortSignal,
): Promise<Failure | null> {
  const id = idOf(item);
  const body = JSON.stringify(messageOf(item));
  // The machine's own time, since the receiver compares it with its own.
  const sentAt = new Date();
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": "Fairdeal",
        "webhook-id": id,
        "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
        "webhook-signature": new Signer(secret).sign(id, sentAt, body),
      },
      body,
      redirect: "manual",
      signal: AbortSignal.any([stopping, timeout]),
    });
    await response.body?.cancel();
    return response.ok ? null : refusalIn(response);
  } catch (error) {
    stopping.throwIfAborted();
    if (timeout.aborted) return { problem: `No answer came in ${TIMEOUT_MS / 1000} seconds.` };
    const { code } = Object((error as Error).cause) as { code?: string };
    return { problem: `The receiver could not be reached${code ? ` (${code})` : ""}.` };
  }
}

function refusalIn({ status, headers }: Response): Failure {
  const redirect = status >= 300 && status < 400 ? ", and redirects are not followed" : "";
  const waitMs = Math.round(Number(headers.get("retry-after")) * 1000) || 0;
  return { problem: `The receiver answered ${status}${redirect}.`, status, waitMs };
}
