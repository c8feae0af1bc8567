import { ApiError } from "../../platform/http/api-error.ts";

/** Long enough for a thread to start and deal on a busy machine, and well short of a client's timeout. */
const WAIT_MS = 4000;
const RETRY_AFTER_MS = 500;

export function dealerBusy(): ApiError {
  return new ApiError("dealer.busy", undefined, { retryAfterMs: RETRY_AFTER_MS });
}

/** Waits for a deal, or says to try again. The work goes on either way. */
export async function briefly<Value>(work: Promise<Value>): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => (timer = setTimeout(() => reject(dealerBusy()), WAIT_MS)));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
