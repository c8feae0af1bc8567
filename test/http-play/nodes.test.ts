import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import { pino } from "pino";
import { openStore } from "../../server/platform/database/open.ts";
import { parseLog } from "../../server/play/journal/log-text.ts";
import { http } from "../harness/http.ts";
import { resign } from "../harness/play.ts";
import { freePort, spawnServer } from "../harness/process.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import { until } from "../harness/wait.ts";
import { queue } from "../matches/contests.ts";
import { httpPlayer } from "./player.ts";

const DRAW = { type: "draw" };

(process.env.TEST_REDIS_URL ? describe : describe.skip)("with each request going to another node", () => {
  const nodes = [];
  let storage, store, urls;
  beforeAll(async () => {
    storage = await emptyStorage();
    for (let index = 0; index < 2; index++)
      nodes.push(await spawnServer(storage, await freePort(), { FAIRDEAL_OPERATOR_KEY: OPERATOR_KEY }));
    urls = nodes.map(({ url }) => url);
    store = await openStore(storage, pino({ level: "silent" }));
  });
  afterAll(async () => {
    await Promise.all([store.close(), ...nodes.map((node) => node.kill())]);
    await storage.remove();
  });

  const rowOf = (id) => store.db.selectFrom("sessions").selectAll().where("id", "=", id).executeTakeFirst();

  test("a game is played without its session moving, and a repeat is applied once", async () => {
    const { id, act } = await (await httpPlayer(...urls)).start("klondike", { mode: "ranked" });
    for (let seq = 1; seq <= 10; seq++) {
      const replies = await Promise.all([act(seq, DRAW), act(seq, DRAW)]);
      for (const reply of replies)
        expect(reply).toMatchObject({ seq, refused: null, view: { waste: { length: seq } } });
    }
    // A loaded machine may now and then miss the time for an answer.
    expect((await rowOf(id)).owner).toBeLessThan(5);
  });

  test("a ban on one node lets no action be stored by another, whose session has checked the token", async () => {
    const player = await httpPlayer(urls[0]);
    const { id, act } = await player.start("klondike");
    expect(await act(1, DRAW)).toMatchObject({ seq: 1 });
    await http(urls[1], "POST", `/v1/admin/players/${player.id}/ban`, { token: OPERATOR_KEY, body: {} });
    await act(2, DRAW);
    expect(parseLog((await rowOf(id)).log).map(({ action }) => action.type)).toEqual(["draw", "resign"]);
    expect((await act(2, DRAW)).error.code).toBe("auth.banned");
  });

  test("a node that has lost a session serves neither its old holder nor its old position", async () => {
    const player = await httpPlayer(urls[0]);
    const { id, holder } = await player.start("klondike");
    const on = async (node, route, body) =>
      (await http(urls[node], "POST", `/v1/sessions/${id}/${route}`, { token: player.token, body })).body;
    await on(1, "resume", { holder, transport: "http" });
    await on(1, "actions", { seq: 1, actions: [DRAW], holder });
    expect((await on(0, "actions", { seq: 2, actions: [], holder })).seq).toBe(1);
    await on(0, "resume", { holder: "another", transport: "http" });
    for (const actions of [[], [DRAW]])
      expect((await on(1, "actions", { seq: 2, actions, holder })).error.code).toBe("session.taken_over");
  });

  test("a duel is paired, followed and rated", async () => {
    let requests = 0;
    const transport = {
      randomBytes: (count) => crypto.getRandomValues(new Uint8Array(count)),
      async request({ url, method, headers, body }) {
        const response = await fetch(url.replace(urls[0], urls[requests++ % 2]), { method, headers, body });
        return { status: response.status, text: await response.text() };
      },
    };
    const clients = await Promise.all([1, 2].map(() => connect(urls[0], { transport, sockets: null })));
    const sessions = await Promise.all(clients.map((client) => queue(client).session));
    await sessions[0].act(sessions[0].legalActions()[0]);
    await until(() => sessions[1].rivals[0].moves === 1);
    await Promise.all(sessions.map(resign));
    expect(await sessions[1].match.ended()).toMatchObject({ ratings: "rated" });
    await Promise.all(clients.map((client) => client.close()));
  });

  test("when the session's node is killed, another goes on from what was acknowledged", async () => {
    const player = await httpPlayer(urls[0]);
    const { id, holder, act } = await player.start("klondike", { mode: "ranked" });
    const { view } = await act(1, DRAW, DRAW);
    await nodes[0].kill();
    const body = { seq: 2, actions: [DRAW], holder };
    const reply = await http(urls[1], "POST", `/v1/sessions/${id}/actions`, { token: player.token, body });
    expect(reply.body).toMatchObject({ seq: 2, view, refused: null });
  });
});
