import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { FRAME_RATE, MAX_BATCH_ACTIONS, MAX_SESSION_ACTIONS } from "../../shared/protocol/limits.ts";
import type { Download } from "../../shared/protocol/offline.ts";
import type { Admission } from "../../shared/protocol/sessions.ts";
import { heavyPile, LID } from "../../test/harness/levels.ts";
import type { Account, Seat } from "./account.ts";

/** What the account has made ready before it is timed. */
export interface Stock {
  /** A finished session of the most actions, on the costliest level. */
  readonly longSession: string;
  readonly playerId: string;
  /** For playing that level offline. */
  readonly ticket: string;
  /** Every operation of the OpenAPI document. */
  readonly routes: readonly (readonly [method: string, path: string])[];
}

/** One round of an abuse, which is repeated until its time is up. */
type Round = (turn: number) => Promise<unknown>;

interface Abuse {
  readonly atOnce: number;
  begin(account: Account, stock: Stock): Round;
}

const PILE = heavyPile();
const PACK = "piles";
/** What the operator has published: the costliest level, for campaigns and offline play. */
export const CATALOGUE = {
  games: {
    klondike: {},
    spider: {},
    freecell: {},
    "ball-sort": {},
    "pick-and-match": { packs: { [PACK]: { offline: true, levels: [PILE] } } },
  },
};
/** As many as fit in an upload. */
const OFFLINE_ACTIONS = 8000;
const BURST = FRAME_RATE.burst - 10;
const PASSWORD = "a long enough password";

/** For the routes that an empty body would not reach. */
const BODIES: Readonly<Record<string, object>> = {
  "/v1/sessions": { game: "pick-and-match", level: PILE },
  "/v1/matches": { game: "klondike" },
  "/v1/matches/join": { code: "ABCDEFGH" },
  "/v1/queue": { game: "klondike", holder: "hog" },
  "/v1/me": { name: "Hog" },
  "/v1/auth/sign-in": { name: "Decoy", password: "a guess" },
};

const HOSTILE_BODIES = [
  { game: "ball-sort", level: { tubes: [[`a${"\u0301".repeat(65_000)}${"\u0316".repeat(65_000)}`]] } },
  Object.fromEntries(Array.from({ length: 25_000 }, (_, index) => [index.toString(36), 0])),
  { game: "spider", level: Object.fromEntries(Array.from({ length: 9000 }, (_, index) => [`k${index}`, 0])) },
  { game: "spider", level: { tableau: Array.from({ length: 60_000 }, () => ({})) } },
  { game: "pick-and-match", level: { ...PILE, items: PILE.items.map(() => ({})) } },
].map((body) => JSON.stringify(body));

function picksAndUndos(length: number): object[] {
  return Array.from({ length }, (_, index) =>
    index % 2 ? { type: "undo" } : { type: "pickItem", itemId: LID },
  );
}

async function pickAndUndo(account: Account, seat: Seat, actions: number): Promise<void> {
  for (let count = 0; count < actions; count++)
    seat.act(seat.sent % 2 === 0 ? { type: "pickItem", itemId: LID } : { type: "undo" });
  account.sent += actions;
  await seat.drained(account.patience);
}

/** A new socket has a new burst. */
async function playLongest(account: Account): Promise<string> {
  const id = await account.start("pick-and-match", PILE);
  for (let seq = 0; seq < MAX_SESSION_ACTIONS; seq += BURST)
    await pickAndUndo(account, await account.sit(id, seq), Math.min(BURST, MAX_SESSION_ACTIONS - seq));
  return id;
}

export async function prepare(account: Account): Promise<Stock> {
  // It guesses at the decoy's password, so as not to lock its own.
  for (const name of ["Decoy", "Hog"]) {
    account.token = (await account.post<{ token: string }>("/v1/auth/guest")).token;
    await account.post("/v1/me/claim", { name, password: PASSWORD });
  }
  const { paths } = JSON.parse(await account.ask("GET", "/v1/openapi.json")) as {
    paths: Record<string, object>;
  };
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path] as const),
  );
  const { id: playerId } = JSON.parse(await account.ask("GET", "/v1/me")) as { id: string };
  const download = await account.ask("GET", `/v1/games/pick-and-match/packs/${PACK}/download`);
  const { ticket } = (JSON.parse(download) as Download).levels[0]!;
  return { longSession: await playLongest(account), playerId, ticket, routes };
}

export async function leave(account: Account): Promise<void> {
  const reply = await account.ask("DELETE", "/v1/me", { password: PASSWORD });
  if (reply !== "{}") throw new Error(`The account was not deleted: ${reply}`);
}

export const ABUSES: Readonly<Record<string, Abuse>> = {
  "Picks and undoes on 100 piles of 300 tiles": {
    atOnce: 100,
    begin: (account) => async () => {
      const seat = await account.sit(await account.start("pick-and-match", PILE));
      await pickAndUndo(account, seat, BURST).finally(() => seat.socket.terminate());
    },
  },
  "Sends batches of 1,000 actions on those piles over HTTP": {
    atOnce: 16,
    begin: (account) => async () => {
      const start = {
        game: "pick-and-match",
        level: PILE,
        holder: randomBytes(8).toString("hex"),
        transport: "http",
      };
      const { session, holder } = await account.post<Admission>("/v1/sessions", start);
      const batch = { seq: 1, holder, actions: picksAndUndos(MAX_BATCH_ACTIONS) };
      await account.post(`/v1/sessions/${session.id}/actions`, batch);
    },
  },
  "Starts and resigns campaign levels": {
    atOnce: 16,
    begin: (account) => async () => {
      const start = { game: "pick-and-match", mode: "campaign", pack: PACK, level: 1, transport: "http" };
      const { session, holder } = await account.post<Admission>("/v1/sessions", start);
      await account.post(`/v1/sessions/${session.id}/actions`, {
        seq: 1,
        holder,
        actions: [{ type: "resign" }],
      });
    },
  },
  "Downloads a pack, and uploads offline games of 8,000 actions": {
    atOnce: 8,
    begin(account, { playerId, ticket }) {
      // Ranked terms refuse to undo the reveal, so the tile that comes and goes is a second one.
      const second = { type: "pickItem", itemId: "i000" };
      const churn = picksAndUndos(OFFLINE_ACTIONS).map((action, index) => (index % 2 ? action : second));
      const actions = [{ type: "pickItem", itemId: LID }, ...churn, { type: "resign" }];
      return (turn) =>
        turn % 2
          ? account.ask("GET", `/v1/games/pick-and-match/packs/${PACK}/download`)
          : account.post("/v1/offline-games", {
              id: randomBytes(16).toString("hex"),
              playerId,
              ticket,
              actions,
            });
    },
  },
  "Floods 20 sockets with pongs and junk": {
    atOnce: 20,
    begin: (account) => async (turn) => {
      const { socket } = await account.sit(await account.start("klondike"));
      const frames = 5000;
      for (let count = 0; count < frames; count++) socket[turn % 2 ? "pong" : "send"]("x");
      account.sent += frames;
      await sleep(1000);
      socket.terminate();
    },
  },
  "Sends bodies that are costly to refuse": {
    atOnce: 32,
    begin: (account) => (turn) =>
      account.ask("POST", "/v1/sessions", HOSTILE_BODIES[turn % HOSTILE_BODIES.length]),
  },
  "Resumes, downloads and exports a log of 10,000 actions": {
    atOnce: 64,
    begin:
      (account, { longSession: id }) =>
      (turn) =>
        [
          () => account.ask("POST", `/v1/sessions/${id}/resume`),
          () => account.ask("GET", `/v1/sessions/${id}/replay`),
          () => account.ask("GET", `/v1/sessions/${id}/replay`, undefined, ""),
          () => account.ask("GET", "/v1/me/export"),
        ][turn % 4]!(),
  },
  "Starts games and asks for hints": {
    atOnce: 64,
    begin: (account) => async (turn) => {
      const id = await account.start(["spider", "freecell", "klondike"][turn % 3]!);
      await account.ask("POST", `/v1/sessions/${id}/hint`);
    },
  },
  "Calls every route, with its token and without": {
    atOnce: 200,
    begin(account, { routes, longSession: id }) {
      // It would sign itself out of the other abuses.
      const kept = routes.filter(([, path]) => path !== "/v1/me/sign-out-everywhere");
      return (turn) => {
        const [method, path] = kept[turn % kept.length]!;
        const filled = path.replace("{game}", "klondike").replace(/\{\w+\}/g, id);
        const token = Math.floor(turn / kept.length) % 2 === 0 ? account.token : "";
        return account.ask(method, filled, method === "GET" ? undefined : (BODIES[path] ?? {}), token);
      };
    },
  },
  "Pipelines 1,000 requests on a connection": {
    atOnce: 4,
    begin: (account) => async () => {
      const { port, hostname } = new URL(account.url);
      const socket = connect(Number(port), hostname).on("error", () => {});
      socket.resume().end("GET /v1/games HTTP/1.1\r\nHost: x\r\n\r\n".repeat(1000));
      account.sent += 1000;
      await once(socket, "close");
    },
  },
};
