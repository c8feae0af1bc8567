import { pairUp } from "../../../rooms/pairing.ts";
import type { Seeker } from "../../../rooms/pairing.ts";
import type { Core } from "../../platform/core.ts";
import type { Tx } from "../../platform/database/store.ts";
import { inTimedBatches, urgentWork } from "../../platform/pacing/pace.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { COUNTDOWN_MS } from "./phases.ts";
import { livingNodes, newEntrant, newMatch } from "./rows.ts";
import type { MatchRow, TicketRow } from "./tables.ts";

/** The longest waiters, whom one round pairs among themselves. */
const TICKETS_PER_ROUND = 1000;

type Candidate = Seeker & Pick<TicketRow, "holder" | "node" | "game" | "preset" | "provisional">;

export function queueTopic({ game, preset }: Pick<TicketRow, "game" | "preset">): string {
  return `queue:${game}:${preset}`;
}

/** Turns waiting tickets into duels. Nodes may do so at the same time. */
export async function pairingPass(core: Core, lifecycle: Lifecycle): Promise<void> {
  for (let more = true; more;) {
    const now = core.clock.now();
    const candidates = await core.store.db
      .selectFrom("queue_tickets")
      .select(["player_id as playerId", "joined_at as joinedAt", "last_opponent as lastOpponent"])
      .select(["holder", "node", "game", "preset", "rating", "provisional"])
      .select((eb) =>
        eb.selectFrom("players").select("under_hold").whereRef("id", "=", "player_id").as("underHold"),
      )
      .where("match_id", "is", null)
      .where("present_until", ">", now)
      .where("node", "in", livingNodes(core.store.db))
      .orderBy("joined_at")
      .limit(TICKETS_PER_ROUND)
      .execute();
    const pools = Map.groupBy(candidates, (each) => `${queueTopic(each)} ${each.underHold}`);
    const pairs = [...pools.values()].flatMap((queue) => pairUp(queue, now));
    let made = 0;
    for await (const run of inTimedBatches(pairs, urgentWork)) {
      const duels = await core.store.transaction((tx) => storeDuels(core, tx, run));
      for (const duel of duels) lifecycle.schedule(duel);
      made += duels.length;
    }
    more = made > 0 && candidates.length === TICKETS_PER_ROUND;
  }
}

async function storeDuels(
  { clock, realtime }: Core,
  tx: Tx,
  pairs: [Candidate, Candidate][],
): Promise<MatchRow[]> {
  const playerIds = pairs.flat().map(({ playerId }) => playerId);
  const waiting = await tx.db
    .selectFrom("queue_tickets")
    .select(["player_id", "holder"])
    .where("player_id", "in", playerIds)
    .where("match_id", "is", null)
    // Never waits for a row, so it cannot deadlock. A ticket that is skipped is in the next pass.
    .forUpdate()
    .skipLocked()
    .execute();
  const holders = new Map(waiting.map(({ player_id, holder }) => [player_id, holder]));
  const now = clock.now();
  const starts_at = now + COUNTDOWN_MS;
  const duels = pairs
    .filter((pair) => pair.every(({ playerId, holder }) => holders.get(playerId) === holder))
    .map((pair) => ({ pair, match: { ...newMatch("duel", pair[0], now), starts_at, due_at: starts_at } }));
  if (duels.length === 0) return [];

  const matches = duels.map(({ match }) => match);
  const entrants = duels.flatMap(({ pair, match }) =>
    pair.map(({ playerId, node, rating, provisional }) => ({
      ...newEntrant(match.id, playerId, now),
      ready: 1,
      node,
      rating,
      provisional,
    })),
  );
  await tx.db.insertInto("matches").values(matches).execute();
  await tx.db.insertInto("match_players").values(entrants).execute();
  for (const { pair, match } of duels) {
    const paired = pair.map(({ playerId }) => playerId);
    await tx.db
      .updateTable("queue_tickets")
      .set({ match_id: match.id })
      .where("player_id", "in", paired)
      .execute();
    tx.afterCommit(() => realtime.presence.publish(queueTopic(match), paired));
  }
  return matches;
}
