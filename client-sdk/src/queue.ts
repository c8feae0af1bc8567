import type { GameTypes } from "../../shared/contract/rules.ts";
import type { QueuePoll, QueueRequest, QueueStateFields, Ticket } from "../../shared/protocol/matches.ts";
import type { Api, CallOptions } from "./api.ts";
import { cancellation } from "./error.ts";
import { Link, RESERVE_TIMEOUT_MS } from "./link.ts";
import { longPoll, POLL_OPTIONS } from "./long-poll.ts";
import type { Match, Session } from "./session.ts";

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
    // If this cannot get through, the closed connection has the same effect a little later.
    await api
      .request("DELETE", "/v1/queue", { query: { holder: request.holder }, timeoutMs: RESERVE_TIMEOUT_MS })
      .catch(() => {});
    throw error;
  }
}

function waitForOpponent(api: Api, body: QueueRequest, { signal, onQueue }: QueueOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    let ticket: Pick<Ticket, "joinedAt" | "matchId">;
    const cancel = (): void => link.close(cancellation(signal!));
    const link = new Link<QueueStateFields>(api, {
      async reserve(linkSignal) {
        const options = { body, timeoutMs: RESERVE_TIMEOUT_MS, signal: linkSignal };
        const { seat } = (ticket = await api.request<Ticket>("POST", "/v1/queue", options));
        body.takeOver = false;
        return seat;
      },
      roomReader: () => (state) => state,
      overHttp(listener, linkSignal) {
        async function ask(first: boolean): Promise<{ state: QueuePoll; done: boolean }> {
          const state = (ticket = await api.request<QueuePoll>("POST", "/v1/queue/poll", {
            ...(first ? { timeoutMs: RESERVE_TIMEOUT_MS } : POLL_OPTIONS),
            body: { ...body, wait: !first },
            signal: linkSignal,
          }));
          body.takeOver = false;
          return { state, done: state.matchId !== null };
        }
        return longPoll(ask, listener, linkSignal);
      },
      // Later, so that a callback that throws cannot break the connection.
      onState({ waiting }) {
        if (ticket.matchId !== null) return;
        Promise.resolve({ phase: "waiting", since: ticket.joinedAt, waiting } as const)
          .then(onQueue)
          .catch(console.error);
      },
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
