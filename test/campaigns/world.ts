import type { Client, Session } from "fairdeal-client";
import { ballSort, operatorOf } from "../catalogue/documents.ts";
import { TINY_BALL_SORT_WIN } from "../harness/levels.ts";
import { playLine } from "../harness/play.ts";
import type { TestServer } from "../harness/server.ts";

export const GAME = "ball-sort";

/** A different level for each name. Three moves earn three stars, and five earn two. */
export function tiny(name: string | number) {
  const [a, b] = ["red", `colour ${name}`];
  return { capacity: 2, tubes: [[a, b], [b, a], []], stars: { by: "moves", two: 5, three: 3 } };
}

export function publish(server: { url: string }, packs: Record<string, object>) {
  return operatorOf(server).catalogue.publish(ballSort({ packs }));
}

export function start(client: Client, pack: string, level: number | "next" = "next") {
  return client.play(GAME, { mode: "campaign", pack, level });
}

/** Wins a tiny level. Each move that is undone counts, and so costs towards a star. */
export function lineFor(stars: number) {
  const wasted = Array.from({ length: [3, 1, 0][stars - 1] }, () => [
    TINY_BALL_SORT_WIN[0],
    { type: "undo" },
  ]);
  return [...wasted.flat(), ...TINY_BALL_SORT_WIN];
}

export async function finish(server: TestServer, session: Session, stars = 3, meanMs?: number) {
  await playLine(server, session, lineFor(stars), meanMs);
  return { ...(await session.finished), id: session.id };
}

export async function beat(server: TestServer, client: Client, pack: string, level: number, stars = 3) {
  return finish(server, await start(client, pack, level), stars);
}

export async function starsIn(client: Client, pack: string) {
  return (await client.campaigns.progress(GAME, pack)).levels.map(({ stars }) => stars);
}

export async function scoresOn(client: Client, board: { pack: string; level?: number; levelId?: string }) {
  return (await client.leaderboard(GAME, board)).entries.map(({ playerId, score }) => [playerId, score]);
}

/** As the examiner or an operator does. */
export function setStatus(server: TestServer, id: string, status: "accepted" | "held" | "void") {
  const { ledger, settlement } = server.services;
  return ledger.transaction((tx) => settlement.correct(tx, id, status));
}
