import { shortened } from "../../../shared/levels/parse.ts";
import { ERRORS } from "../../../shared/protocol/errors.ts";
import type { ErrorBody, ErrorCode } from "../../../shared/protocol/errors.ts";

type Details = Omit<ErrorBody["error"], "code" | "message">;

/** Room for several faults. A message may quote the request, which can be of any length. */
const MAX_MESSAGE_LENGTH = 1200;

/** A refusal that the client is meant to read. The text of any other error stays in the log. */
export class ApiError extends Error {
  readonly code: ErrorCode;
  readonly details: Details;

  constructor(code: ErrorCode, message: string = ERRORS[code][1], details: Details = {}) {
    super(shortened(message, MAX_MESSAGE_LENGTH));
    this.code = code;
    this.details = details;
  }

  get status(): number {
    return ERRORS[this.code][0];
  }

  get body(): ErrorBody {
    return { error: { code: this.code, message: this.message, ...this.details } };
  }
}
