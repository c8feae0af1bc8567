import type { Client, Match, Session } from "fairdeal-client";
import type { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

export const GAME = "ball-sort";
export const COUNTDOWN = 3000;

export function guests(server: TestServer, count: number) {
  return Promise.all(Array.from({ length: count }, () => server.connect()));
}

/** A `play` in mode `duel`, with all that it has reported. */
export function queue(client: Client, options = {}) {
  const controller = new AbortController();
  const statuses = [];
  const session = client.play(GAME, {
    mode: "duel",
    signal: controller.signal,
    onQueue: (status) => statuses.push(status),
    ...options,
  });
  session.catch(() => {});
  return {
    session,
    statuses,
    waiting: () => until(() => statuses.at(-1)?.phase === "waiting"),
    paired: (): Promise<Match> => until(() => statuses.at(-1)?.match),
    async cancel() {
      controller.abort();
      return session.catch((error) => error);
    },
  };
}

/** Pairs two players, and skips their countdown. */
export async function duel(server: TestServer, a: Client, b: Client): Promise<Session[]> {
  const queued = [queue(a), queue(b)];
  await until(() => queued.every(({ statuses }) => statuses.length > 0));
  // As long as a widening gap or a repeat needs.
  while (!queued.some(({ statuses }) => statuses.at(-1).match) && (await unpairedTickets(server)) === 2) {
    await server.advance(2000);
  }
  await Promise.all(queued.map(({ paired }) => paired()));
  await server.advance(COUNTDOWN);
  return Promise.all(queued.map(({ session }) => session));
}

export async function unpairedTickets(server: TestServer) {
  return (await server.db.selectFrom("queue_tickets").selectAll().where("match_id", "is", null).execute())
    .length;
}

export function playAsync(client: Client) {
  return client.play(GAME, { mode: "async-duel" });
}

export function correct(
  { services: { ledger, settlement } }: TestServer,
  id: string,
  status: "accepted" | "void",
) {
  return ledger.transaction((tx) => settlement.correct(tx, id, status));
}

export async function ratingOf(client: Client) {
  return (await client.ratings.mine())[0]?.rating;
}

export async function setRating(server: TestServer, client: Client, rating: number) {
  const key = { player_id: client.player.id, game: GAME, preset: "classic" };
  const record = { wins: 0, draws: 0, losses: 0, rated_at: server.clock.now() };
  await server.db
    .insertInto("ratings")
    .values({ ...key, ...record, rating, deviation: 30, volatility: 0.06 })
    .execute();
}

export async function replayStatus(server: TestServer, session: Session) {
  return (await server.http("GET", `/v1/sessions/${session.id}/replay`)).status;
}
