import type { FairdealError } from "./error.ts";

/** Time enough to notice a failure and press the button again. Later, the same request means a new wish. */
const REMEMBERED_MS = 15 * 60_000;

/** Each caller's latest request, if nobody knows what came of it. Not per client, since `connect` makes a new one. */
const unanswered = new Map<string, { request: string; key: string; until: number }>();

/** Sends a request with a new key, or with its earlier one if the caller's last try at it went unanswered. */
export async function withIdempotencyKey<Reply>(
  caller: string,
  request: string,
  newKey: () => Promise<string>,
  send: (key: string) => Promise<Reply>,
): Promise<Reply> {
  for (const [each, { until }] of unanswered) if (until < Date.now()) unanswered.delete(each);
  const earlier = unanswered.get(caller);
  unanswered.delete(caller);
  const key = earlier?.request === request ? earlier.key : await newKey();
  try {
    return await send(key);
  } catch (error) {
    const { status, retryable } = error as FairdealError;
    const refused = status !== undefined && status < 500 && !retryable;
    if (!refused) unanswered.set(caller, { request, key, until: Date.now() + REMEMBERED_MS });
    throw error;
  }
}
