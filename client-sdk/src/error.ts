import type { ErrorBody, ErrorCode } from "../../shared/protocol/errors.ts";
import type { Signal } from "./signal.ts";

/** The server's codes, and those for what goes wrong on this side. */
export type FairdealErrorCode =
  | ErrorCode
  | "network.unreachable"
  | "client.cancelled"
  | "client.closed"
  | "client.unknown_game"
  | "client.missing_feature"
  | "client.not_downloaded"
  | "client.storage_full"
  | "proof.seed_mismatch";

type Details = Omit<ErrorBody["error"], "code" | "message"> & { status?: number; cause?: unknown };

export class FairdealError extends Error {
  override readonly name = "FairdealError";
  readonly code: FairdealErrorCode;
  /** The HTTP status, where the server answered. */
  readonly status: number | undefined;
  readonly retryAfterMs: number | undefined;
  /** With `session.already_open`: the session to resume or resign. */
  readonly sessionId: string | undefined;
  /** With `catalogue.invalid`: each fault's place and cause. */
  declare readonly faults: Details["faults"];

  constructor(code: FairdealErrorCode, message: string, { cause, ...details }: Details = {}) {
    super(message, { cause });
    this.code = code;
    Object.assign(this, details);
  }

  /** Whether the same call may succeed later. */
  get retryable(): boolean {
    return this.code === "network.unreachable" || this.status === 429 || this.status === 503;
  }
}

/** Why a signal fired, as one of our errors. */
export function cancellation({ reason }: Signal): FairdealError {
  return reason instanceof FairdealError
    ? reason
    : new FairdealError("client.cancelled", "The call was cancelled.", { cause: reason });
}

/** Why a request got no reply that can be read. */
export function noAnswer(url: string, signal: Signal, cause: unknown): FairdealError {
  if (signal.aborted) return cancellation(signal);
  return new FairdealError("network.unreachable", `No Fairdeal server answered at ${url}.`, { cause });
}
