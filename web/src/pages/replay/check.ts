import { FairdealError } from "fairdeal-client";
import type { CallOptions, Client } from "fairdeal-client";
import type { Playback, Verdict } from "fairdeal-client/replay";

export interface Checked {
  readonly verdict: Verdict;
  /** A replay that does not hold may still be playable. */
  readonly playback: Playback;
}

/** Replays a game in this browser, trusting only the keys that the server publishes. */
export async function check(client: Client, replay: unknown, call: CallOptions): Promise<Checked> {
  const [{ verifyReplay, replaySteps }, { keys }] = await Promise.all([
    import("fairdeal-client/replay").catch((cause: unknown) => {
      throw new FairdealError("network.unreachable", "The verifier could not be loaded.", { cause });
    }),
    client.proof.keys(call),
  ]);
  const verdict = await verifyReplay(replay, { keyIds: keys.map(({ kid }) => kid) });
  return { verdict, playback: replaySteps(replay) };
}
