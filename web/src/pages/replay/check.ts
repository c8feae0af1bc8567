import { FairdealError } from "fairdeal-client";
import type { CallOptions, Client, ReplayPlayer } from "fairdeal-client";
import type { Playback, Verdict } from "fairdeal-client/replay";

export interface Checked {
  readonly verdict: Verdict;
  /** A replay that does not hold may still be playable. */
  readonly playback: Playback;
  readonly player: ReplayPlayer | null;
}

export async function checkSession(client: Client, id: string, call: CallOptions): Promise<Checked> {
  const [replay, player] = await Promise.all([client.proof.replay(id, call), client.proof.player(id, call)]);
  return { ...(await check(client, replay, call)), player };
}

/** Only a verified file is given a name, or anyone could put a game of their making under another's. */
export async function checkFile(client: Client, text: string, call: CallOptions): Promise<Checked> {
  const { verdict, playback } = await check(client, text, call);
  // The verdict stands without the name.
  const player =
    verdict.ok && playback.ok
      ? await client.proof.player(playback.replay.sessionId, call).catch(() => null)
      : null;
  return { verdict, playback, player };
}

/** Replays a game in this browser, trusting only the keys that the server publishes. */
async function check(client: Client, replay: unknown, call: CallOptions): Promise<Omit<Checked, "player">> {
  const [{ verifyReplay, replaySteps }, { keys }] = await Promise.all([
    import("fairdeal-client/replay").catch((cause: unknown) => {
      throw new FairdealError("network.unreachable", "The verifier could not be loaded.", { cause });
    }),
    client.proof.keys(call),
  ]);
  const verdict = await verifyReplay(replay, { keyIds: keys.map(({ kid }) => kid) });
  return { verdict, playback: replaySteps(replay) };
}
