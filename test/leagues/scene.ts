import { playerKey } from "../../server/play/results/locks.ts";
import { operatorOf } from "../admin/operator.ts";
import { DAY, serve, server } from "../boards/scene.ts";
import { copyResult } from "../results/copies.ts";

export const WEEK = 7 * DAY;
/** The week that the tests begin in. */
export const MONDAY = Date.parse("2030-05-13T00:00Z");

export const GAMES = { "ball-sort": {}, klondike: {} };
export const THREE_TIERS = [{ name: "low" }, { name: "mid" }, { name: "top" }];

let model: string;

export function publish(league: object | null) {
  return operatorOf(server).catalogue.publish({ games: GAMES, leagues: league ? { cup: league } : {} });
}

/** A server whose one league is `cup`. */
export async function serveLeague(league: object, options = {}) {
  await serve("2030-05-15T12:00Z", { catalogue: { games: GAMES, leagues: { cup: league } }, ...options });
  model = (await server.play(await server.connect(), "resign", { mode: "practice" })).id;
}

/** Enters a ranked result with a chosen score in the ledger, a millisecond after the last. Gives its id. */
export async function score(client, points: number, changes = {}) {
  const { ledger } = server.services;
  server.clock.advance(1);
  const now = server.clock.now();
  const result = {
    player_id: client.player.id,
    mode: "ranked",
    score: points,
    started_at: now,
    finished_at: now,
  };
  const [row] = await copyResult(server, model, [{ ...result, ...changes }]);
  await ledger.transactionFor([playerKey(row.player_id)], (tx) =>
    ledger.record(tx, [{ row, previousStatus: null }]),
  );
  return row.id;
}

/** Each player scores less than the one before. */
export async function scoreInOrder(clients) {
  const ids = [];
  for (const [index, client] of clients.entries()) ids.push(await score(client, 1000 - index));
  return ids;
}

export const cup = (client, at?: number) => client.leagues.get("cup", { at });

export async function cohortOf(client, at?: number) {
  return (await cup(client, at)).cohort.entries.map(({ playerId }) => playerId);
}

/** Ends the week, and lets its review window pass. */
export async function closeWeek() {
  await server.moveTo(MONDAY + WEEK * (1 + Math.floor((server.clock.now() - MONDAY) / WEEK)));
  await server.advance(DAY);
}

/** What the studio has been told of a player's places, oldest first. */
export async function told(client) {
  const rows = await server.db
    .selectFrom("outcomes")
    .select("value")
    .where("player_id", "=", client.player.id)
    .where("kind", "=", "league")
    .orderBy("subject")
    .orderBy("revision")
    .execute();
  return rows.map(({ value }) => value && JSON.parse(value));
}
