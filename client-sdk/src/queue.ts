import type { GameTypes } from "../../shared/contract/rules.ts";
import type { QueueRequest, QueueStateFields, Ticket } from "../../shared/protocol/matches.ts";
import type { Api, CallOptions } from "./api.ts";
import { cancellation } from "./error.ts";
import { Link } from "./link.ts";
import { RESERVE_TIMEOUT_MS } from "./match.ts";
import type { Match } from "./match.ts";
import type { Session } from "./session.ts";

export type QueueStatus =
  /** `since` is server time. `waiting` counts this preset's queue, you included. */
  | { readonly phase: "waiting"; readonly since: number; readonly waiting: number }
  | { readonly phase: "countdown"; readonly startsAt: number; readonly match: Match };

export interface QueueOptions extends CallOptions {
  /** In mode `duel`: hears of the wait, then of the countdown, and of the wait again after a no-show. */
  readonly onQueue?: ((status: QueueStatus) => void) | undefined;
}

/** Queues until a duel starts, and gives its session. Failing or being cancelled leaves the queue. */
export async function playDuel<T extends GameTypes>(
  api: Api,
  request: Omit<QueueRequest, "takeOver">,
  follow: (matchId: string) => Promise<Match>,
  options: QueueOptions,
): Promise<Session<T>> {
  let match: Match | undefined;
  try {
    for (let takeOver = true; ; takeOver = false) {
      match = await follow(await waitForOpponent(api, { ...request, takeOver }, options));
      const { phase, startsAt } = match.info;
      if (phase === "countdown") options.onQueue?.({ phase, startsAt: startsAt!, match });
      try {
        return await match.session<T>(options);
      } catch (error) {
        if (!match.info.cancelled || match.me?.noShow) throw error;
      }
    }
  } catch (error) {
    match?.close();
    // If this cannot get through, the closed socket has the same effect a little later.
    await api
      .request("DELETE", "/v1/queue", { query: { holder: request.holder }, timeoutMs: RESERVE_TIMEOUT_MS })
      .catch(() => {});
    throw error;
  }
}

function waitForOpponent(api: Api, body: QueueRequest, { signal, onQueue }: QueueOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    let ticket: Ticket;
    const cancel = (): void => link.close(cancellation(signal!));
    const link = new Link<QueueStateFields>(api, {
      async reserve(linkSignal) {
        const options = { body, timeoutMs: RESERVE_TIMEOUT_MS, signal: linkSignal };
        ticket = await api.request("POST", "/v1/queue", options);
        body.takeOver = false;
        return ticket.seat;
      },
      // Later, so that a callback that throws cannot break the connection.
      onState: ({ waiting }) =>
        queueMicrotask(() => onQueue?.({ phase: "waiting", since: ticket.joinedAt, waiting })),
      onMessage: () => {},
      onStatus: () => {},
      onEnd(error) {
        signal?.removeEventListener("abort", cancel);
        if (error) reject(error);
        else resolve(ticket.matchId!);
      },
    });
    signal?.addEventListener("abort", cancel);
    link.open(signal).catch(reject);
  });
}
