import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "fairdeal-client";
import type { Client, GameName, Session } from "fairdeal-client";
import { DAY_MS } from "../../server/platform/time/durations.ts";
import { inParallel } from "../in-parallel.ts";
import { act } from "../real-play/players.ts";
import { until } from "./deployment.ts";
import type { Deployment } from "./deployment.ts";
import { ensure } from "./stopwatch.ts";
import type { Stopwatch } from "./stopwatch.ts";
import { abandonRounds, crowdId, TOURNAMENT } from "./world.ts";
import type { World } from "./world.ts";

const GAME = "ball-sort";
const READS = 41;
const PAGE = 20;
/** A prime, so that stepping by it visits players all over a board. */
const STRIDE = 7727;
/** Time enough to store the abandoned rounds before they fall due. */
const NOTICE_MS = 1000;
const POLL_MS = 200;

/** A board is named by its period, so no job runs at midnight. These requests are all that a new day costs. */
export async function timeNewDay(
  watch: Stopwatch,
  { server }: Deployment,
  { players }: World,
): Promise<void> {
  const client = await connect(server.url);
  await watch.time(
    "A new day's first daily and ranked result, its board and yesterday's (players)",
    players,
    async () => {
      for (const mode of ["daily", "ranked"] as const) {
        const session = (await client.play(GAME as GameName, { mode })) as Session;
        await act(session, { type: "resign" }).then(() => session.finished);
      }
      const today = await client.leaderboard(GAME, { period: "daily" });
      const yesterday = await client.leaderboard(GAME, { period: "daily", at: Date.now() - DAY_MS });
      ensure(today.total === 1 && yesterday.total >= players, "a new board beside yesterday's");
    },
  );
  await client.close();
  await server.settle();
}

/** The standings are ranked as rounds settle, so once they are final nothing is left to do. */
export async function timeClosing(
  watch: Stopwatch,
  deployment: Deployment,
  { players }: World,
): Promise<void> {
  const { server, operator, store } = deployment;
  const client = await connect(server.url);
  async function isClosed(): Promise<boolean> {
    const { status, total } = await client.tournaments.standings(TOURNAMENT);
    ensure(total === players, "every entrant to be ranked");
    return status === "provisional";
  }
  await watch.time("Close a tournament and read its standings (entrants)", players, async () => {
    await operator.endTournament(TOURNAMENT);
    ensure(await isClosed(), "provisional standings");
  });
  await watch.time("Export its standings as CSV (entrants)", players, async () => {
    const text = await (await operator.exportStandings(TOURNAMENT)).text();
    ensure(text.split("\n").length > players, "a line for every entrant");
  });
  const deadline = Date.now() + NOTICE_MS;
  await abandonRounds(store, players / 100, deadline);
  await sleep(deadline - Date.now());
  await watch.time("Close one by the clock, with 1% of its rounds abandoned (entrants)", players, () =>
    until("provisional standings", isClosed, POLL_MS),
  );
  await client.close();
}

export async function timeRecomputing(
  watch: Stopwatch,
  { operator }: Deployment,
  { players }: World,
): Promise<void> {
  await watch.time("Recompute the boards, adding three entries each (players)", players, async () => {
    ensure((await operator.recomputeBoards()).corrected >= 3 * players, "the missing entries to be added");
  });
  await watch.time("Recompute the boards, with nothing wrong (players)", players, async () => {
    ensure((await operator.recomputeBoards()).corrected === 0, "nothing to be wrong");
  });
}

/** On the all-time board, at a different place every time but for the client's own rank. */
export async function timeBoardReads(watch: Stopwatch, client: Client, { players }: World): Promise<void> {
  let visited = 0;
  const someone = (): string => crowdId((++visited * STRIDE) % players);
  const cursors = await inParallel(READS, 1, async () => {
    const { next, previous } = await client.leaderboard(GAME, { around: someone() });
    return (next ?? previous)!;
  });
  const reads = {
    "The top of a board": () => ({}),
    "The page around a player": () => ({ around: someone() }),
    "A deep page": (sample: number) => ({ cursor: cursors[sample] }),
    "20 friends": () => ({ players: Array.from({ length: PAGE }, someone) }),
  };
  for (const [feature, optionsFor] of Object.entries(reads)) {
    const read = async (sample: number): Promise<void> => {
      const { entries, total } = await client.leaderboard(GAME, optionsFor(sample));
      ensure(entries.length > 0 && total >= players, "a page of a full board");
    };
    await watch.time(`${feature} (entries)`, players, read, READS);
  }
  const rank = async (): Promise<void> => ensure((await client.rank(GAME)) !== null, "a rank");
  await watch.time("A player's rank (entries)", players, rank, READS);
}
