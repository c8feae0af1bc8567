import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "@jest/globals";
import { connectOffline } from "fairdeal-client";
import { verifyReplay } from "fairdeal-client/replay";
import * as fc from "fast-check";
import { decodeJwt } from "jose";
import { webTransport } from "../../client-sdk/src/transport.ts";
import { CAMPAIGN_QUOTA } from "../../server/competition/campaigns/packs.ts";
import { accountShares } from "../../server/platform/pacing/fair-share.ts";
import { loadSolver } from "../../server/play/catalogue/catalogue.ts";
import { timeBudget } from "../../server/play/dealer/budget.ts";
import { seededRandom } from "../../shared/contract/random.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { MAX_OFFLINE_LOG_CHARACTERS } from "../../shared/protocol/limits.ts";
import { use } from "../boosters/shop.ts";
import { operatorOf } from "../catalogue/documents.ts";
import { flatBoard, TINY_BALL_SORT_WIN } from "../harness/levels.ts";
import { playLine } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { beat, GAME, lineFor, publish, scoresOn, setStatus, start, starsIn, tiny } from "./world.ts";

const levels = [1, 2, 3].map(tiny);
const PACKS = {
  tube: { levels, offline: true, boosters: { extraTube: 1 } },
  deeper: { levels, offline: true, requires: { pack: "tube", stars: 4 } },
  online: { levels },
};

let server;
const clients = [];
beforeAll(async () => void (server = await startServer()));
beforeEach(() => publish(server, PACKS));
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));
afterAll(() => server.stop());

/** A phone, with a storage that outlasts its app and a network that can be switched off. */
class Device {
  items = new Map<string, string>();
  online = true;
  full = false;
  client;
  #options = {
    storage: {
      getItem: (key) => this.items.get(key) ?? null,
      setItem: (key, value) => {
        if (this.full) throw new Error("The quota has been exceeded.");
        this.items.set(key, value);
      },
      removeItem: (key) => void this.items.delete(key),
    },
    transport: {
      ...webTransport,
      request: (request) =>
        this.online ? webTransport.request(request) : Promise.reject(new Error("Offline.")),
    },
  };

  /** Downloads the packs, and goes underground. */
  static async with(packs = ["tube"], token?: string, game = GAME) {
    const device = new Device();
    await device.signIn(token);
    for (const pack of packs) await device.client.offline.download(game, pack);
    device.online = false;
    return device;
  }

  async signIn(token?: string) {
    clients.push((this.client = await server.connect({ ...this.#options, token })));
  }

  async restart() {
    await this.client.close();
    clients.push((this.client = connectOffline(server.url, { ...this.#options, token: this.client.token })));
  }

  async play(actions, pack = "tube", level: number | "next" = "next", game = GAME) {
    const session = await this.client.offline.play(game, { pack, level });
    await playLine(server, session, actions);
    return session;
  }

  stars(pack = "tube") {
    return this.client.offline.progress(GAME, pack).levels.map(({ stars }) => stars);
  }

  /** What all uploads from now on come to, whether asked for or not. */
  async surface() {
    const all = { settled: [], refused: [] };
    const stop = this.client.offline.on("uploaded", ({ settled, refused }) => {
      all.settled.push(...settled);
      all.refused.push(...refused);
    });
    this.online = true;
    await this.client.offline.upload();
    stop();
    return all;
  }

  edit(id: string, change) {
    const key = [...this.items.keys()].find((each) => each.endsWith(`game/${id}`));
    const game = JSON.parse(this.items.get(key));
    change(game);
    this.items.set(key, JSON.stringify(game));
  }
}

test("levels are played and unlocked with no network, across a restart, and count once uploaded", async () => {
  const device = await Device.with(["tube", "deeper"]);
  await expect(device.play([], "tube", 2)).rejects.toMatchObject({ code: "level.locked" });
  await expect(device.play([], "deeper")).rejects.toMatchObject({ code: "level.locked" });
  const first = await device.play(lineFor(3));
  expect(await first.finished).toMatchObject({ outcome: "won", stars: 3, receipt: null });
  const { id } = await device.play(lineFor(2).slice(0, 3));

  await device.restart();
  await expect(device.play([])).rejects.toMatchObject({ code: "session.already_open", sessionId: id });
  const second = await device.client.offline.resume(id);
  expect([second.seq, second.view.canUndo, second.info.offline]).toEqual([3, true, true]);
  for (const action of lineFor(2).slice(3)) await second.act(action);
  await device.play(lineFor(1), "deeper");
  expect([device.stars(), device.client.offline.pending]).toEqual([[3, 2, 0], 3]);
  await expect(device.client.offline.upload()).rejects.toMatchObject({ code: "network.unreachable" });

  await device.restart();
  expect((await device.surface()).settled.map(({ result }) => result.stars)).toEqual([3, 2, 1]);
  expect([await starsIn(device.client, "tube"), device.stars()]).toEqual([
    [3, 2, 0],
    [3, 2, 0],
  ]);
  expect([...device.items.keys()].filter((key) => key.includes(":game/"))).toEqual([]);
  expect((await start(device.client, "tube")).info.level).toBe(3);
});

test("a result is marked offline, has no time and no points for it, verifies, and is on no board", async () => {
  const device = await Device.with();
  const { id } = await device.play(lineFor(3));
  const [{ result }] = (await device.surface()).settled;
  expect(result).toMatchObject({ status: "accepted", elapsedMs: 0, score: 13_000 });
  expect(decodeJwt(result.receipt)).toMatchObject({ jti: id, offline: true, stars: 3 });
  expect(await verifyReplay(await device.client.proof.replay(id))).toMatchObject({ ok: true });
  const { client } = device;
  const mine = { pack: "tube", players: [client.player.id] };
  expect([await scoresOn(client, mine), await scoresOn(client, { ...mine, level: 1 })]).toEqual([[], []]);

  await beat(server, client, "tube", 1, 1);
  expect(await scoresOn(client, mine)).toEqual([[client.player.id, 1]]);
  await setStatus(server, id, "void");
  await client.offline.upload();
  expect([await starsIn(client, "tube"), device.stars()]).toEqual([
    [1, 0, 0],
    [1, 0, 0],
  ]);
  expect((await operatorOf(server).recomputeBoards()).corrected).toBe(0);
});

test("there are no hints or boosters, and bad actions are refused", async () => {
  const session = await (await Device.with()).play([]);
  await expect(session.hint()).rejects.toMatchObject({ code: "hint.not_allowed" });
  expect(await session.act(use("extraTube"))).toMatchObject({ code: "booster.not_allowed" });
  expect(await session.act({ type: "undo" })).toMatchObject({ code: "undo.nothing" });
  expect(await session.act({ type: "move", from: 0, to: 1 })).toMatchObject({ ok: false });
  expect(session.seq).toBe(0);
});

test("a win counts though its actions were spelt in a way that only the rules accept", async () => {
  const device = await Device.with();
  await device.play(
    TINY_BALL_SORT_WIN.map(({ from, to }) => ({ type: "move", from: `${from}`, to: `${to}` })),
  );
  expect(await device.surface()).toMatchObject({ settled: [{ result: { stars: 3 } }], refused: [] });
});

test("games go up by themselves, beside an open online game, and an online win opens the next offline", async () => {
  const device = await Device.with();
  device.online = true;
  await beat(server, device.client, "tube", 1);
  await start(device.client, "tube", 1);
  expect((await device.play(lineFor(3))).info.level).toBe(2);
  await until(() => device.client.offline.pending === 0);
  expect(await starsIn(device.client, "tube")).toEqual([3, 3, 0]);
});

test("two devices each keep their wins, and the best counts", async () => {
  const phone = await Device.with();
  const tablet = await Device.with(["tube"], phone.client.token);
  for (const stars of [1, 3]) await phone.play(lineFor(stars));
  for (const stars of [2, 2, 2]) await tablet.play(lineFor(stars));
  await Promise.all([phone.surface(), tablet.surface()]);
  await phone.surface();
  expect([phone.stars(), await starsIn(phone.client, "tube")]).toEqual([
    [2, 3, 2],
    [2, 3, 2],
  ]);
});

test("a second tab takes a game over", async () => {
  const device = await Device.with();
  const first = await device.play(TINY_BALL_SORT_WIN.slice(0, 1));
  const second = await device.client.offline.resume(first.id);
  expect(await first.act(TINY_BALL_SORT_WIN[1])).toMatchObject({ code: "session.taken_over" });
  expect(await second.act(TINY_BALL_SORT_WIN[1])).toMatchObject({ ok: true });
});

test("games count under the terms that were downloaded, though the pack has changed or gone", async () => {
  const device = await Device.with();
  for (const stars of [2, 3, 3]) await device.play(lineFor(stars));
  const stricter = { ...tiny(1), stars: { by: "moves", two: 3, three: 3 } };
  await publish(server, { tube: { levels: [tiny("new"), stricter, tiny(3)] } });
  expect((await device.surface()).settled).toHaveLength(3);
  expect([await starsIn(device.client, "tube"), device.stars()]).toEqual([
    [0, 2, 3],
    [2, 3, 3],
  ]);

  device.online = false;
  await device.play(lineFor(3), "tube", 1);
  await publish(server, { online: { levels } });
  expect((await device.surface()).settled).toHaveLength(1);
  await publish(server, PACKS);
  expect(await starsIn(device.client, "tube")).toEqual([3, 3, 3]);
});

test("an edited log is thrown away, and the honest win behind it waits until its level is open", async () => {
  const device = await Device.with();
  const [edited] = [await device.play(lineFor(1)), await device.play(lineFor(3))];
  device.edit(edited.id, (game) => game.actions.splice(-2, 1));
  expect(await device.surface()).toMatchObject({
    settled: [],
    refused: [{ id: edited.id, error: { code: "offline.invalid" } }],
  });
  expect([device.stars(), device.client.offline.pending]).toEqual([[0, 0, 0], 1]);
  await device.play(lineFor(2));
  await device.surface();
  expect([await starsIn(device.client, "tube"), device.client.offline.pending]).toEqual([[2, 3, 0], 0]);
});

test("a damaged game does not keep its pack shut, and a full storage loses nothing", async () => {
  const device = await Device.with();
  const { id } = await device.play(TINY_BALL_SORT_WIN.slice(0, 1));
  device.edit(id, (game) => (game.actions = 7));
  await expect(device.client.offline.resume(id)).rejects.toMatchObject({ code: "session.not_found" });
  device.full = true;
  await device.play(lineFor(3));
  expect((await device.surface()).settled).toHaveLength(1);
  await expect(device.client.offline.download(GAME, "deeper")).rejects.toMatchObject({
    code: "client.storage_full",
  });
});

test("the next player of a device neither sees nor uploads the last one's games", async () => {
  const device = await Device.with();
  const { token } = device.client;
  await device.play(lineFor(3));
  await device.client.close();
  device.online = true;
  await device.signIn();
  expect([device.client.offline.packs(), (await device.surface()).settled]).toEqual([[], []]);
  await device.signIn(token);
  await until(async () => (await starsIn(device.client, "tube"))[0] === 3);
});

describe("over HTTP", () => {
  let count = 0;
  async function player() {
    const client = await server.connect();
    const { token } = client;
    const download = (pack) => server.http("GET", `/v1/games/${GAME}/packs/${pack}/download`, { token });
    const tickets = (await download("tube")).body.levels.map(({ ticket }) => ticket);
    const game = (changes = {}) => {
      const id = String(++count).padStart(32, "0");
      return { id, playerId: client.player.id, ticket: tickets[0], actions: TINY_BALL_SORT_WIN, ...changes };
    };
    const upload = (body) => server.http("POST", "/v1/offline-games", { token, body });
    return { client, download, tickets, game, upload };
  }

  test("a repeated upload is settled once, even at the same moment or with another log", async () => {
    const { client, game, upload } = await player();
    const body = game({ actions: lineFor(2) });
    const replies = await Promise.all([upload(body), upload(body), upload(body)]);
    replies.push(await upload({ ...body, actions: lineFor(3) }));
    for (const reply of replies) expect(reply.body).toEqual(replies[0].body);
    expect((await client.account.history()).sessions).toMatchObject([{ result: { stars: 2 } }]);
    const other = await player();
    expect((await other.upload(other.game({ id: body.id }))).body.error.code).toBe("offline.other_player");
  });

  test("nothing illegal counts", async () => {
    const { client, download, tickets, game, upload } = await player();
    const [terms, seal] = tickets[1].split(".");
    const opened = { ...JSON.parse(Buffer.from(terms, "base64url")), after: null };
    const refusals = [
      [{ ticket: tickets[1] }, "level.locked"],
      [{ ticket: (await download("deeper")).body.levels[0].ticket }, "level.locked"],
      [{ ticket: `${Buffer.from(JSON.stringify(opened)).toString("base64url")}.${seal}` }, "offline.invalid"],
      [{ ticket: "" }, "offline.invalid"],
      [{ actions: TINY_BALL_SORT_WIN.slice(0, 2) }, "offline.invalid"],
      [{ actions: [...TINY_BALL_SORT_WIN, { type: "undo" }] }, "offline.invalid"],
      [{ actions: [use("extraTube"), ...TINY_BALL_SORT_WIN] }, "offline.invalid"],
      [{ actions: [null] }, "offline.invalid"],
      [{ actions: Array(10_001).fill(0) }, "request.invalid"],
      [{ actions: ["x".repeat(300_000)] }, "request.too_large"],
      [{ stars: 3 }, "request.invalid"],
      [{ playerId: "another" }, "offline.other_player"],
    ];
    for (const [changes, code] of refusals) expect((await upload(game(changes))).body.error.code).toBe(code);
    expect((await download("online")).body.error.code).toBe("offline.not_allowed");
    expect((await client.account.history()).sessions).toEqual([]);
  });

  test("a player's uploads are limited by their actions", async () => {
    const { game, upload } = await player();
    const codes = [];
    for (let sent = 0; sent < 13; sent++)
      codes.push((await upload(game({ actions: Array(10_000).fill(0) }))).status);
    expect(codes).toEqual([...Array(12).fill(400), 429]);
  });

  test("the longest log that a device keeps is taken", async () => {
    const { game, upload } = await player();
    const wasted = [TINY_BALL_SORT_WIN[0], { type: "undo" }];
    const actions = [...Array(4890).fill(wasted).flat(), ...TINY_BALL_SORT_WIN];
    expect(JSON.stringify(actions).length / MAX_OFFLINE_LOG_CHARACTERS).toBeCloseTo(0.98, 1);
    expect((await upload(game({ actions }))).body).toMatchObject({ result: { outcome: "won" } });
  });

  test("a day's levels have one quota, online and offline, which a repeat does not spend", async () => {
    const { client, game, upload } = await player();
    await server.services.core.limits.spend(CAMPAIGN_QUOTA, client.player.id, CAMPAIGN_QUOTA.points - 2);
    const body = game();
    for (const sent of [body, body]) expect((await upload(sent)).status).toBe(200);
    await beat(server, client, "tube", 1);
    expect((await upload(game())).body.error.code).toBe("rate.limited");
    const online = { token: client.token, body: { game: GAME, mode: "campaign", pack: "tube", level: 1 } };
    expect((await server.http("POST", "/v1/sessions", online)).body.error.message).toContain("5,000 levels");
  });

  test("uploaded actions count against the account's actions for the day", async () => {
    const { client, game, upload } = await player();
    accountShares.of(client.player.id).frames.borrow(performance.now(), 999_000);
    expect((await upload(game({ actions: Array(10_000).fill(0) }))).status).toBe(400);
    expect((await upload(game())).body.error.code).toBe("rate.limited");
  });
});

test("the server agrees with the device on any game", async () => {
  const device = await Device.with();
  const choices = fc.array(fc.nat(), { maxLength: 12 });
  const agrees = fc.asyncProperty(choices, async (picks) => {
    device.online = false;
    const session = await device.play([], "tube", 1);
    for (const pick of picks) {
      const actions = [...session.legalActions(), { type: "undo" }];
      await session.act(actions[pick % actions.length]);
    }
    await session.act({ type: "resign" });
    const { outcome, reason, moves, undos, stars } = await session.finished;
    expect((await device.surface()).settled).toMatchObject([
      { result: { outcome, reason, moves, undos, stars } },
    ]);
  });
  await fc.assert(agrees, { seed: 1, numRuns: 20 });
});

test("an offline pack's stars go by moves, and a level that sets its own by seconds is warned of", async () => {
  const game = "pick-and-match";
  const timed = { ...flatBoard({ levelTime: 90 }), stars: { by: "seconds", two: 40, three: 20 } };
  const levels = [flatBoard({ levelTime: 60 }), timed];
  const packs = { away: { levels, offline: true }, home: { levels } };
  const { warnings } = await operatorOf(server).catalogue.publish({
    games: { [game]: { presets: {}, packs } },
  });
  expect(warnings).toEqual([
    expect.objectContaining({
      place: expect.stringContaining("away.levels[1]"),
      cause: expect.stringContaining("only one"),
    }),
  ]);
  const home = await (await server.connect()).catalogue.pack(game, "home");
  expect(home.levels[0].stars.by).toBe("seconds");

  const device = await Device.with(["away"], undefined, game);
  const earned = [];
  for (const [level, undone] of [
    [1, true],
    [1, false],
    [2, false],
  ]) {
    const session = await device.play([], "away", level, game);
    if (undone) for (const action of [session.legalActions()[0], { type: "undo" }]) await session.act(action);
    while (!session.result) await session.act(session.legalActions()[0]);
    earned.push(session.result.stars);
  }
  expect(earned).toEqual([2, 3, 1]);
  expect((await device.surface()).settled.map(({ result }) => result.stars)).toEqual(earned);
});

test("a large pack comes in pages", async () => {
  const many = Array.from({ length: 150 }, (_, index) => flatBoard({ levelTime: 60 + index }));
  const packs = { many: { levels: many, offline: true } };
  await operatorOf(server).catalogue.publish({ games: { "pick-and-match": { presets: {}, packs } } });
  const device = await Device.with(["many"], undefined, "pick-and-match");
  const { token } = device.client;
  expect(
    (await server.http("GET", "/v1/games/pick-and-match/packs/many/download", { token })).body.next,
  ).not.toBeNull();
  expect(device.client.offline.packs()[0].pack).toEqual(
    await (await server.connect()).catalogue.pack("pick-and-match", "many"),
  );
});

test.each([
  ["ball-sort", "hidden"],
  ["klondike", "draw-1"],
])("%s is won offline with its pieces hidden from the view", async (name, preset) => {
  const game = BUILT_IN_GAMES.find((each) => each.name === name);
  const solver = await loadSolver(
    server.services.core.games.modules.find((module) => module.game.name === name),
  );
  let level, solution;
  for (let seed = 1; solution?.verdict !== "winnable"; seed++) {
    const dealt = game.deal(game.presets[preset].config, seededRandom(String(seed).padStart(64, "0")));
    level = game.level.fromPosition(dealt, "level");
    solution = solver.solve(game.level.toPosition(game.level.schema.parse(level)), timeBudget(2000));
  }
  const packs = { dark: { levels: [level], offline: true } };
  await operatorOf(server).catalogue.publish({ games: { [name]: { presets: {}, packs } } });
  const device = await Device.with(["dark"], undefined, name);
  const session = await device.play([], "dark", 1, name);
  expect(session.view).not.toHaveProperty("secret");
  const replies = await Promise.all(solution.actions.map((action) => session.act(action)));
  expect(replies.every(({ ok }) => ok)).toBe(true);
  expect((await device.surface()).settled).toMatchObject([
    { result: { outcome: "won", status: "accepted" } },
  ]);
});

test("a guest who has downloaded a pack is not deleted for idleness, since their device may have wins", async () => {
  const [device, idle] = [await Device.with(), await server.connect()];
  await server.advance(100 * 86_400_000);
  await expect(idle.account.profile()).rejects.toMatchObject({ code: "auth.invalid" });
  device.online = true;
  expect(await device.client.account.profile()).toMatchObject({ kind: "guest" });
});
