import type { Signal } from "./signal.ts";

export interface HttpRequest {
  readonly method: "GET" | "POST" | "PUT" | "DELETE";
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  /** JSON. */
  readonly body: string | undefined;
  /** Fires when the reply is no longer wanted. */
  readonly signal: Signal;
}

export interface HttpReply {
  readonly status: number;
  readonly text: string;
}

/** All that the SDK needs of its host, besides timers. */
export interface Transport {
  /** Resolves with any reply, whatever its status, and rejects if there is none. */
  request(request: HttpRequest): Promise<HttpReply>;
  /** They must be unguessable, since whoever has a new guest's request key can read that guest's token. */
  randomBytes(count: number): Uint8Array | Promise<Uint8Array>;
}

/** For browsers and Node. */
export const webTransport: Transport = {
  async request({ method, url, headers, body, signal }) {
    const exchange = new AbortController();
    signal.addEventListener("abort", () => exchange.abort());
    const response = await fetch(url, { method, headers, body: body ?? null, signal: exchange.signal });
    return { status: response.status, text: await response.text() };
  },
  // Not `crypto.randomUUID`, which a page served over plain HTTP lacks.
  randomBytes: (count) => crypto.getRandomValues(new Uint8Array(count)),
};
