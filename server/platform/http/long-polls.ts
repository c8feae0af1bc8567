import type { Response } from "express";
import { ApiError } from "./api-error.ts";

/** Under the 30 s after which some proxies and mobile networks give a silent request up. */
const LONGEST_WAIT_MS = 20_000;

/** A request whose reply is held back until there is news. */
export interface LongPoll {
  /** Resolves at `end`, after the longest wait, when the caller hangs up, or when the server stops. */
  readonly ended: Promise<void>;
  /** Whether the caller has hung up. */
  readonly abandoned: boolean;
  end(): void;
}

/** The requests that are being held back, so that none delays a shutdown. */
export class LongPolls {
  readonly #open = new Set<() => void>();
  #closed = false;

  get closed(): boolean {
    return this.#closed;
  }

  /** Call `end` in any case. */
  hold(response: Response): LongPoll {
    if (this.#closed) throw new ApiError("server.unavailable");
    let resolve!: () => void;
    const ended = new Promise<void>((settle) => (resolve = settle));
    const end = (): void => {
      clearTimeout(timer);
      this.#open.delete(end);
      resolve();
    };
    const timer = setTimeout(end, response.destroyed ? 0 : LONGEST_WAIT_MS);
    this.#open.add(end);
    response.once("close", end);
    return {
      ended,
      get abandoned() {
        return response.destroyed;
      },
      end,
    };
  }

  close(): void {
    this.#closed = true;
    for (const end of this.#open) end();
  }
}
