import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { webTransport } from "fairdeal-client";
import { WebSocket } from "ws";
import { CLOSE } from "../../shared/protocol/room.ts";
import { http } from "../harness/http.ts";
import { freePort, spawnServer } from "../harness/process.ts";
import { takeSeat } from "../harness/raw-client.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { httpPlayer } from "../http-play/player.ts";

const PASSWORD = "correct horse battery";
const DRAW = { type: "draw" };
const SENT_AWAY = [CLOSE.reconnect, "auth.revoked"];

let server: TestServer;
let accounts = 0;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

async function claimed(url = server.url) {
  const device = await httpPlayer(url);
  const name = `Owner ${++accounts}`;
  const { recoveryCode } = await device.post("/v1/me/claim", { name, password: PASSWORD });
  return { ...device, name, recoveryCode };
}

function socketAt(url: string, { processId, roomId, sessionId }) {
  const socket = new WebSocket(`${url}/${processId}/${roomId}?sessionId=${sessionId}`);
  const closed = once(socket, "close").then(([code, reason]) => [code, String(reason)]);
  return { closed, joined: once(socket, "message") };
}

const newPassword = "another long password";
const REVOKERS = {
  "signing out everywhere": (device) => device.post("/v1/me/sign-out-everywhere"),
  "a new password": (device) => device.post("/v1/me/password", { password: PASSWORD, newPassword }),
  "a recovery": ({ post, name, recoveryCode }) =>
    post("/v1/auth/recover", { name, recoveryCode, newPassword }),
};

test.each(Object.entries(REVOKERS))(
  "%s ends the old token's play, and the owner resumes",
  async (_, revoke) => {
    const device = await claimed();
    const { session, seat, holder } = await device.post("/v1/sessions", { game: "klondike", mode: "ranked" });
    const stolen = await takeSeat(server.url, seat);
    stolen.act(1, DRAW);
    await until(() => stolen.room.state.seq === 1);
    const path = `/v1/sessions/${session.id}/actions`;
    expect(await device.post(path, { seq: 2, actions: [DRAW], holder })).toMatchObject({ seq: 2 });

    const { token } = await revoke(device);
    expect(await stolen.closed).toBe(CLOSE.reconnect);
    expect((await device.post(path, { seq: 3, actions: [DRAW], holder })).error.code).toBe("auth.revoked");
    const resumed = await (await server.connect({ token })).resume(session.id);
    expect(await resumed.act(DRAW)).toMatchObject({ ok: true });
    expect(resumed.seq).toBe(3);
  },
);

test("a seat that was reserved before the revocation cannot be taken after it", async () => {
  const device = await httpPlayer(server.url);
  const { seat } = await device.post("/v1/sessions", { game: "klondike" });
  await device.post("/v1/me/sign-out-everywhere");
  expect(await socketAt(server.url, seat).closed).toEqual(SENT_AWAY);
});

test("a lobby's socket and the queue's are closed, and another player's is not", async () => {
  const [host, queuer] = [await httpPlayer(server.url), await httpPlayer(server.url)];
  const { id } = await host.post("/v1/matches", { game: "klondike" });
  const lobby = socketAt(server.url, (await host.post(`/v1/matches/${id}/seat`)).seat);
  await lobby.joined;
  const ticket = await queuer.post("/v1/queue", { game: "klondike", holder: "a-holder-of-the-ticket" });
  const queue = socketAt(server.url, ticket.seat);
  await queue.joined;

  await host.post("/v1/me/sign-out-everywhere");
  expect(await lobby.closed).toEqual(SENT_AWAY);
  expect(await Promise.race([queue.closed, host.send("GET", "/v1/me").then(() => "open")])).toBe("open");
  await queuer.post("/v1/me/sign-out-everywhere");
  expect(await queue.closed).toEqual(SENT_AWAY);
});

test("a long poll is refused instead of keeping its player in the queue", async () => {
  const device = await httpPlayer(server.url);
  const poll = device.post("/v1/queue/poll", {
    game: "spider",
    holder: "a-holder-of-the-ticket",
    wait: true,
  });
  const ticket = server.db
    .selectFrom("queue_tickets")
    .select("connection")
    .where("player_id", "=", device.id);
  await until(async () => (await ticket.executeTakeFirst())?.connection);
  await device.post("/v1/me/sign-out-everywhere");
  expect((await poll).error.code).toBe("auth.revoked");
  await until(async () => !(await ticket.executeTakeFirst())?.connection);
});

test("the client that revokes plays on, even if its old token is refused before the new one arrives", async () => {
  const refused = Promise.withResolvers<void>();
  const client = await server.connect({
    transport: {
      ...webTransport,
      async request(request) {
        const reply = await webTransport.request(request);
        if (reply.status === 401) refused.resolve();
        if (request.url.endsWith("/sign-out-everywhere")) await refused.promise;
        return reply;
      },
    },
  });
  const session = await client.play("klondike");
  await client.account.signOutEverywhere();
  expect(await session.act(DRAW)).toMatchObject({ ok: true });
});

(process.env.TEST_REDIS_URL ? describe : describe.skip)("on another node", () => {
  let other: Awaited<ReturnType<typeof spawnServer>>;
  beforeAll(async () => {
    other = await spawnServer(server.storage, await freePort());
  });
  afterAll(() => other.kill("SIGTERM"));

  async function playingThere() {
    const device = await httpPlayer(other.url);
    const socket = socketAt(other.url, (await device.post("/v1/sessions", { game: "klondike" })).seat);
    await socket.joined;
    return { ...device, ...socket };
  }

  test("the socket is closed", async () => {
    const { token, closed } = await playingThere();
    await http(server.url, "POST", "/v1/me/sign-out-everywhere", { token });
    expect(await closed).toEqual(SENT_AWAY);
  });

  test("the socket is closed even if no message tells of the revocation", async () => {
    const { id, closed } = await playingThere();
    await server.db.updateTable("players").set({ revoked_at: Date.now() }).where("id", "=", id).execute();
    expect(await closed).toEqual(SENT_AWAY);
  });
});
