import type { ErrorBody, ErrorCode } from "../../shared/protocol/errors.ts";
import { FairdealError, noAnswer } from "./error.ts";
import { withIdempotencyKey } from "./idempotency.ts";
import { retrying } from "./retry.ts";

export interface CallOptions {
  /** Cancels the call, which then rejects with `client.cancelled`. */
  readonly signal?: AbortSignal | undefined;
}

export interface OnceOptions extends CallOptions {
  /** The SDK makes one by itself. Store and pass your own to repeat a call safely after a reload or a restart. */
  readonly idempotencyKey?: string | undefined;
}

/** Which page of a list to read. */
export interface ListOptions extends CallOptions {
  readonly limit?: number | undefined;
  /** An earlier page's `next`. */
  readonly cursor?: string | undefined;
}

export interface RequestOptions extends OnceOptions {
  readonly query?: Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;
  readonly body?: unknown;
  /** How long to keep trying after retryable errors. Only for requests that are safe to repeat. */
  readonly patienceMs?: number;
  /** How long one try may take. */
  readonly timeoutMs?: number;
}

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
type Signals = readonly (AbortSignal | undefined)[];

const TIMEOUT_MS = 15_000;
/** Requests ride out a blip, but a page that is offline hears of it soon. */
const PATIENCE_MS = 2000;
/** A reply that took longer than this says too little about the server's clock to replace a better one. */
const USEFUL_ROUND_TRIP_MS = 1000;

/** The HTTP side of one client: its token, its idea of the server's time, and its lifetime. */
export class Api {
  /** Without a closing slash. */
  readonly url: string;
  token: string | undefined;
  /** Replaces `token` once the server says that it has expired. */
  renewToken: (() => Promise<void>) | undefined;
  readonly #lifetime = new AbortController();
  #clockOffset: number | undefined;

  constructor(url: string, token?: string) {
    this.url = serverUrl(url);
    this.token = token;
  }

  /** Server time, whatever this device's clock is set to. */
  now(): number {
    return Date.now() + (this.#clockOffset ?? 0);
  }

  /** Aborts `work` when the client closes or one of `signals` fires, until the function that it gives is called. */
  tie(work: AbortController, signals: Signals = []): () => void {
    const sources = [this.#lifetime.signal, ...signals].filter((signal) => signal !== undefined);
    const follow = (): void => {
      const fired = sources.find(({ aborted }) => aborted);
      if (fired) work.abort(fired.reason);
    };
    follow();
    for (const source of sources) source.addEventListener("abort", follow);
    return () => sources.forEach((source) => source.removeEventListener("abort", follow));
  }

  /** Runs `work` with a signal that fires when the client closes, or when one of `signals` does. */
  async during<Value>(signals: Signals, work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const controller = new AbortController();
    const untie = this.tie(controller, signals);
    try {
      return await work(controller.signal);
    } finally {
      untie();
    }
  }

  close(): void {
    this.#lifetime.abort(new FairdealError("client.closed", "The client was closed."));
  }

  request<Reply>(method: Method, path: string, options: RequestOptions = {}): Promise<Reply> {
    const { patienceMs = method === "GET" ? PATIENCE_MS : 0 } = options;
    const send = (signal: AbortSignal): Promise<Reply> => this.#send<Reply>(method, path, options, signal);
    const attempt = (signal: AbortSignal): Promise<Reply> => {
      const { token } = this;
      return send(signal).catch(async (error: FairdealError) => {
        if (error.code !== "auth.expired" || !this.renewToken) throw error;
        if (this.token === token) await this.renewToken();
        return send(signal);
      });
    };
    return this.during([options.signal], (signal) => retrying(() => attempt(signal), patienceMs, signal));
  }

  /** For a request that changes something. However often it has to be sent, it takes effect once. */
  requestOnce<Reply>(method: Method, path: string, options: RequestOptions): Promise<Reply> {
    const send = (idempotencyKey: string): Promise<Reply> =>
      this.request(method, path, { patienceMs: PATIENCE_MS, ...options, idempotencyKey });
    if (options.idempotencyKey !== undefined) return send(options.idempotencyKey);
    const caller = `${this.url} ${this.token ?? path}`;
    return withIdempotencyKey(caller, JSON.stringify([method, path, options.body]), send);
  }

  async #send<Reply>(
    method: Method,
    path: string,
    options: RequestOptions,
    signal: AbortSignal,
  ): Promise<Reply> {
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(options.query ?? {})) {
      if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
    }
    const headers = new Headers();
    if (this.token !== undefined) headers.set("Authorization", `Bearer ${this.token}`);
    if (options.idempotencyKey !== undefined) headers.set("Idempotency-Key", options.idempotencyKey);
    if (options.body !== undefined) headers.set("Content-Type", "application/json");
    const body = JSON.stringify(options.body) ?? null;
    const exchange = new AbortController();
    const untie = this.tie(exchange, [signal]);
    const timer = setTimeout(() => exchange.abort(), options.timeoutMs ?? TIMEOUT_MS);
    const sentAt = Date.now();
    let response: Response;
    let reply: Partial<ErrorBody> & { now?: unknown };
    try {
      response = await fetch(url, { method, headers, body, signal: exchange.signal });
      // A proxy's own error page is not JSON, and means that the server is out of reach.
      reply = (await response.json()) as typeof reply;
    } catch (cause) {
      throw noAnswer(this.url, signal, cause);
    } finally {
      clearTimeout(timer);
      untie();
    }
    if (!response.ok) {
      const { code = "network.unreachable", message = response.statusText, ...details } = reply.error ?? {};
      throw new FairdealError(code as ErrorCode, message, { ...details, status: response.status });
    }
    const roundTrip = Date.now() - sentAt;
    if (
      typeof reply.now === "number" &&
      (this.#clockOffset === undefined || roundTrip < USEFUL_ROUND_TRIP_MS)
    ) {
      this.#clockOffset = Math.round(reply.now - (sentAt + roundTrip / 2));
    }
    return reply as Reply;
  }
}

/** It may be given as the URL of a page that the server serves, such as `location.href`. */
function serverUrl(given: string): string {
  const url = new URL(given, globalThis.location?.href);
  url.search = url.hash = "";
  url.pathname = url.pathname.replace(/[^/]*\.html?$/, "");
  return url.href.replace(/^ws/, "http").replace(/\/+$/, "");
}

/** A template tag that keeps each value inside its own path segment. */
export function path(parts: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}
