import { FairdealError } from "fairdeal-client";
import type { CallOptions, Client, ReplayPlayer } from "fairdeal-client";
import type { Playback, Replay, ReplayOptions, Verdict } from "fairdeal-client/replay";
import { knownOffer } from "../../games/offer.ts";

type Games = NonNullable<ReplayOptions["games"]>;

export interface Checked {
  readonly verdict: Verdict;
  /** A replay that does not hold may still be playable. */
  readonly playback: Playback;
  readonly player: ReplayPlayer | null;
  /** As the server gave it. */
  readonly served?: Replay;
}

export async function checkSession(client: Client, id: string, call: CallOptions): Promise<Checked> {
  const [replay, player] = await Promise.all([client.proof.replay(id, call), client.proof.player(id, call)]);
  return { ...(await check(client, replay, call)), player, served: replay };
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
  // A studio's table may bring its whole game.
  const games = knownOffer().flatMap(({ own }) =>
    own?.game && "deal" in own.game ? [own.game as Games[number]] : [],
  );
  const verdict = await verifyReplay(replay, { games, keyIds: keys.map(({ kid }) => kid) });
  return { verdict, playback: replaySteps(replay, { games }) };
}
