import type { ErrorRequestHandler } from "express";
import type { Logger } from "pino";
import { MAX_BODY_BYTES } from "../../../shared/protocol/limits.ts";
import { isOutage } from "../database/outage.ts";
import { ApiError } from "./api-error.ts";

export function notFound(): never {
  throw new ApiError("request.not_found");
}

export function errorHandler(log: Logger): ErrorRequestHandler {
  return (error: unknown, request, response, _next) => {
    const refusal = error instanceof ApiError ? error : translate(error);
    if (refusal !== error && refusal.status >= 500)
      log.error({ err: error, path: request.path }, "request failed");
    if (response.headersSent) return void response.destroy();
    const { retryAfterMs } = refusal.details;
    if (retryAfterMs !== undefined) response.setHeader("Retry-After", Math.ceil(retryAfterMs / 1000));
    response.status(refusal.status).type("json").json(refusal.body);
  };
}

/** Express and its body parser mark the client's mistakes with a status. */
function translate(error: unknown): ApiError {
  const { status } = Object(error) as { status?: number };
  if (status === 413)
    return new ApiError("request.too_large", `A body may have ${MAX_BODY_BYTES} bytes at most.`);
  if (status === 404) return new ApiError("request.not_found");
  if (status !== undefined && status < 500) return new ApiError("request.invalid");
  return new ApiError(isOutage(error) ? "server.unavailable" : "server.error");
}
