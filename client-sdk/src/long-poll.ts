import type { Channel, ChannelListener } from "./channel.ts";
import type { FairdealError } from "./error.ts";
import type { Signal } from "./signal.ts";

/** Past the longest that the server holds a poll. */
export const POLL_OPTIONS = { timeoutMs: 25_000, held: true } as const;

/** Follows a match or a queue over HTTP: asks again as soon as the server has answered, until that is `done`. */
export function longPoll<State>(
  ask: (first: boolean) => Promise<{ state: State; done: boolean }>,
  listener: ChannelListener<State>,
  signal: Signal,
): Channel {
  async function poll(first: boolean): Promise<void> {
    const { state, done } = await ask(first);
    listener.onState(state, first);
    if (done) listener.onClose(null);
    else poll(false).catch((error: FairdealError) => signal.aborted || listener.onClose(error));
  }
  return { opened: poll(true) };
}
