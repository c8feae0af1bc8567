// The entry `fairdeal-client/sockets`, which brings Colyseus's client.
import type { Sockets } from "./channel.ts";
import { FairdealError } from "./error.ts";
import { playReader } from "./play-reader.ts";
import { monotonic } from "./retry.ts";
import { Socket } from "./socket.ts";

/** One failure may be a node that was stopping. Two in a row, with HTTP working, are the network's or the host's. */
const FAILURES_IN_A_ROW = 2;
/** A failure that took this long settles it alone, since a player is waiting. */
const SLOW_FAILURE_MS = 3000;
/** The device may be on another network by then. */
const TRY_AGAIN_AFTER_MS = 5 * 60_000;

/** For `connect`'s option `sockets`. While they cannot be opened, the client plays over HTTP. */
export function colyseusSockets(): Sockets {
  let failures = 0;
  let failedAt = 0;
  function failed(startedAt: number): void {
    failedAt = monotonic();
    failures += failedAt - startedAt > SLOW_FAILURE_MS ? FAILURES_IN_A_ROW : 1;
  }
  return {
    get usable() {
      return failures < FAILURES_IN_A_ROW || monotonic() - failedAt > TRY_AGAIN_AFTER_MS;
    },
    playReader,
    open(serverUrl, seat, listener, signal, pingAfterMs) {
      const startedAt = monotonic();
      try {
        const socket = new Socket(serverUrl, seat, listener, signal, pingAfterMs);
        socket.opened.then(
          () => (failures = 0),
          () => signal.aborted || failed(startedAt),
        );
        return socket;
      } catch (cause) {
        failed(startedAt);
        throw new FairdealError("network.unreachable", "This host cannot open a socket.", { cause });
      }
    },
  };
}
