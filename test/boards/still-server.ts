import { StillClock } from "../harness/clock.ts";
import { resign, win } from "../harness/play.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const GAME = "ball-sort";
/** The ranked time limit of that game's default preset. */
export const TIME_LIMIT = 5 * MINUTE;

export function startAt(time: string, options = {}) {
  return startServer({ clock: new StillClock(Date.parse(time)), ...options });
}

let repeatedDeal;

/** Until the next restart. Deals differ in par, so only this makes equal play score equally. */
export async function repeatOneDeal({ services: { core, dealer, sessions } }: TestServer) {
  const deal = (repeatedDeal ??= await dealer.rankedDeal(core.games.rankedVariant(GAME)));
  dealer.rankedDeal = async () => deal;
  sessions.defineMode("ranked", async () => ({ deal }));
}

export function moveTo(server: TestServer, time: string | number) {
  return server.advance(new Date(time).getTime() - server.clock.now());
}

/** The mean milliseconds per move of a win. The slower, the lower the score; `inhuman` is held. */
const PACES = { inhuman: 50, fast: 900, steady: 2500, slow: 4500 };

export async function play(
  server: TestServer,
  client,
  how: keyof typeof PACES | "resign",
  options: object = { mode: "ranked" },
) {
  const session = await client.play(GAME, options);
  const result = await (how === "resign" ? resign(session) : win(server, session, PACES[how]));
  return { ...result, id: session.id };
}

export function correct({ services }: TestServer, sessionId: string, status: "accepted" | "void") {
  return services.ledger.transaction((tx) => services.settlement.correct(tx, sessionId, status));
}

export function asOperator(server: TestServer, method: string, path: string, body?: unknown) {
  return server.http(method, `/v1/admin${path}`, { token: OPERATOR_KEY, body });
}

export function connectMany(server: TestServer, count: number) {
  return Promise.all(Array.from({ length: count }, () => server.connect()));
}

export const idsOn = ({ entries }) => entries.map(({ playerId }) => playerId);
export const idsOf = (...clients) => clients.map(({ player }) => player.id);
