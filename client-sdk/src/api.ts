import type { ErrorBody, ErrorCode } from "../../shared/protocol/errors.ts";
import type { Sockets } from "./channel.ts";
import { FairdealError, noAnswer } from "./error.ts";
import { withIdempotencyKey } from "./idempotency.ts";
import { retrying } from "./retry.ts";
import { Canceller } from "./signal.ts";
import type { Signal } from "./signal.ts";
import { webTransport } from "./transport.ts";
import type { HttpReply, HttpRequest, Transport } from "./transport.ts";

export interface CallOptions {
  /** Cancels the call, which then rejects with `client.cancelled`. */
  readonly signal?: Signal | undefined;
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
  /** Whether the server may hold its reply back, which then says nothing of its clock. */
  readonly held?: boolean;
  /** Whether its reply brings the token that replaces those which it revokes. */
  readonly replacesToken?: boolean;
}

type Method = HttpRequest["method"];
type Signals = readonly (Signal | undefined)[];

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
  readonly #transport: Transport;
  readonly #sockets: Sockets | null;
  readonly #lifetime = new Canceller();
  #clockOffset: number | undefined;
  #replacingToken: Promise<unknown> | undefined;

  constructor(url: string, token?: string, transport = webTransport, sockets: Sockets | null = null) {
    this.#transport = transport;
    this.#sockets = sockets;
    this.url = serverUrl(url);
    this.token = token;
  }

  /** Server time, whatever this device's clock is set to. */
  now(): number {
    return Date.now() + (this.#clockOffset ?? 0);
  }

  /** Null if this client has none, or while they cannot be opened. */
  get sockets(): Sockets | null {
    return this.#sockets?.usable ? this.#sockets : null;
  }

  /** 128 bits, in hex. */
  async randomName(): Promise<string> {
    const bytes = await this.#transport.randomBytes(16);
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** Aborts `work` when the client closes or one of `signals` fires, until the function that it gives is called. */
  tie(work: Pick<Canceller, "abort">, signals: Signals = []): () => void {
    const sources = [this.#lifetime, ...signals].filter((signal) => signal !== undefined);
    const follow = (): void => {
      const fired = sources.find(({ aborted }) => aborted);
      if (fired) work.abort(fired.reason);
    };
    follow();
    for (const source of sources) source.addEventListener("abort", follow);
    return () => sources.forEach((source) => source.removeEventListener("abort", follow));
  }

  /** Runs `work` with a signal that fires when the client closes, or when one of `signals` does. */
  async during<Value>(signals: Signals, work: (signal: Signal) => Promise<Value>): Promise<Value> {
    const controller = new Canceller();
    const untie = this.tie(controller, signals);
    try {
      return await work(controller);
    } finally {
      untie();
    }
  }

  close(): void {
    this.#lifetime.abort(new FairdealError("client.closed", "The client was closed."));
  }

  request<Reply>(method: Method, path: string, options: RequestOptions = {}): Promise<Reply> {
    const { patienceMs = method === "GET" ? PATIENCE_MS : 0 } = options;
    const send = (signal: Signal): Promise<Reply> => this.#send<Reply>(method, path, options, signal);
    const attempt = (signal: Signal): Promise<Reply> => {
      const { token } = this;
      return send(signal).catch(async (error: FairdealError) => {
        if (error.code === "auth.revoked" && !options.replacesToken) {
          // This client may have revoked it itself, and the refusal have overtaken the new token.
          await this.#replacingToken;
          if (this.token !== token) return send(signal);
        }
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
    return withIdempotencyKey(
      caller,
      JSON.stringify([method, path, options.body]),
      () => this.randomName(),
      send,
    );
  }

  /** For a request whose reply may bring a new token. */
  requestToken<Reply extends { token: string | null }>(
    path: string,
    options: RequestOptions,
  ): Promise<Reply> {
    const replaced = this.requestOnce<Reply>("POST", path, { ...options, replacesToken: true }).then(
      (reply) => {
        this.token = reply.token ?? this.token;
        return reply;
      },
    );
    this.#replacingToken = replaced.catch(() => {});
    return replaced;
  }

  async #send<Reply>(method: Method, path: string, options: RequestOptions, signal: Signal): Promise<Reply> {
    const query = Object.entries(options.query ?? {})
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`)
      .join("&");
    const url = this.url + path + (query && `?${query}`);
    const headers: Record<string, string> = {};
    if (this.token !== undefined) headers["Authorization"] = `Bearer ${this.token}`;
    if (options.idempotencyKey !== undefined) headers["Idempotency-Key"] = options.idempotencyKey;
    if (options.body !== undefined) headers["Content-Type"] = "application/json";
    const body = JSON.stringify(options.body);
    const exchange = new Canceller();
    const untie = this.tie(exchange, [signal]);
    const timer = setTimeout(() => exchange.abort(), options.timeoutMs ?? TIMEOUT_MS);
    const sentAt = Date.now();
    let status: number;
    let reply: Partial<ErrorBody> & { now?: unknown };
    try {
      // It ends when it is aborted, whether or not the transport heeds that.
      const response = await new Promise<HttpReply>((resolve, reject) => {
        if (exchange.aborted) return reject();
        exchange.addEventListener("abort", reject);
        this.#transport.request({ method, url, headers, body, signal: exchange }).then(resolve, reject);
      });
      ({ status } = response);
      // A proxy's own error page is not JSON, and means that the server is out of reach.
      reply = JSON.parse(response.text) as typeof reply;
    } catch (cause) {
      throw noAnswer(this.url, signal, cause);
    } finally {
      clearTimeout(timer);
      untie();
    }
    if (status >= 300) {
      const { code = "network.unreachable", message = `Status ${status}.`, ...details } = reply.error ?? {};
      throw new FairdealError(code as ErrorCode, message, { ...details, status });
    }
    const roundTrip = Date.now() - sentAt;
    if (
      typeof reply.now === "number" &&
      (this.#clockOffset === undefined || (roundTrip < USEFUL_ROUND_TRIP_MS && !options.held))
    ) {
      this.#clockOffset = Math.round(reply.now - (sentAt + roundTrip / 2));
    }
    return reply as Reply;
  }
}

/** It may be given as the URL of a page that the server serves, such as `location.href`. */
function serverUrl(given: string): string {
  // Only a page has a relative one, and mini-game hosts have no `URL`.
  const whole = /^(http|ws)s?:\/\//.test(given)
    ? given.trim()
    : new URL(given, globalThis.location?.href).href;
  return whole
    .replace(/[?#].*/, "")
    .replace(/([^/])\/[^/]*\.html?$/, "$1")
    .replace(/^ws/, "http")
    .replace(/\/+$/, "");
}

/** A template tag that keeps each value inside its own path segment. */
export function path(parts: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}
