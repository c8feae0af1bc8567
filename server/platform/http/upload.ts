import type { Request } from "express";
import { ApiError } from "./api-error.ts";

/**
 * Gathers pieces as they come, in memory that threads share, so that no step copies a large document whole.
 * Past the limit it reads on and keeps nothing, so that a sender gets to hear the refusal.
 */
export async function gather(
  pieces: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>,
  maxBytes: number,
): Promise<Uint8Array> {
  const memory = new SharedArrayBuffer(0, { maxByteLength: maxBytes });
  let size = 0;
  for await (const piece of pieces) {
    const bytes = Buffer.from(piece);
    size += bytes.length;
    if (size > maxBytes) continue;
    memory.grow(size);
    new Uint8Array(memory).set(bytes, size - bytes.length);
  }
  if (size > maxBytes)
    throw new ApiError("request.too_large", `This body may have ${maxBytes / 2 ** 20} MiB at most.`);
  return new Uint8Array(memory, 0, size);
}

export function readUpload(request: Request, maxBytes: number): Promise<Uint8Array> {
  const { body = "" } = request as { body?: unknown };
  // A host app may have parsed it already. Express 4 gives even an unread request a `body`.
  if (request.readableEnded)
    return gather(
      [Buffer.isBuffer(body) || typeof body === "string" ? body : JSON.stringify(body)],
      maxBytes,
    );
  return gather(request, maxBytes).catch((error: unknown) => {
    throw request.complete ? error : new ApiError("request.invalid", "The body broke off.");
  });
}
