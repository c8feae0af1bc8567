import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { operatorOf } from "../admin/operator.ts";
import { DAY, GAME, idsOf, idsOn, serve, server } from "./scene.ts";

const key = await generateKeyPair("ES256");
const keySet = JSON.stringify({ keys: [await exportJWK(key.publicKey)] });
const studio = createServer((_request, response) => response.end(keySet));
beforeAll(() => once(studio.listen(0, "127.0.0.1"), "listening"));
afterAll(() => studio.close().closeAllConnections());

async function serveStudio() {
  const jwksUrl = `http://127.0.0.1:${studio.address().port}/keys`;
  const jwt = { jwksUrl, jwtIssuer: "studio", jwtAudience: "game", jwtSegmentClaim: "country" };
  await serve("2030-05-15T12:00Z", jwt);
  await server.repeatOneDeal();
  return operatorOf(server);
}

async function user(sub: string, country?: unknown, issuedAt = server.clock.now()) {
  const iat = Math.floor(issuedAt / 1000);
  const claims = { sub, country, iss: "studio", aud: "game", iat, exp: iat + 400 * 86_400 };
  return server.connect({
    token: await new SignJWT(claims).setProtectedHeader({ alg: "ES256" }).sign(key.privateKey),
  });
}

const on = async (client, segment: string, period = "all-time") =>
  idsOn(await client.leaderboard(GAME, { segment, period }));
const expectSound = async () => expect((await server.services.boards.recompute()).corrected).toBe(0);

test("a segment's board ranks its players among themselves, whatever the letter case", async () => {
  const operator = await serveStudio();
  const [ann, bob, cat, dan] = [
    await user("ann", "FR"),
    await user("bob", "DE"),
    await user("cat", " de "),
    await user("dan", { no: 1 }),
  ];
  for (const [client, pace] of [
    [ann, "fast"],
    [bob, "steady"],
    [cat, "slow"],
    [dan, "slow"],
  ])
    await server.play(client, pace);
  expect(await ann.leaderboard(GAME, { segment: "De", period: "weekly" })).toMatchObject({
    total: 2,
    entries: [
      { rank: 1, playerId: bob.player.id },
      { rank: 2, playerId: cat.player.id },
    ],
  });
  expect((await cat.rank(GAME)).rank).toBe(3);
  expect((await dan.account.segment()).segment).toBeNull();
  expect(
    (await (await operator.exportBoard(GAME, { segment: "de" })).text()).trim().split("\n"),
  ).toHaveLength(3);
  await expect(ann.leaderboard(GAME, { segment: "de/established" })).rejects.toMatchObject({
    code: "request.invalid",
  });
  await expectSound();
});

test("a first segment from the back end takes the player's scores along", async () => {
  const operator = await serveStudio();
  const [guest, ann] = [await server.connect(), await user("ann")];
  await server.play(guest, "fast");
  await server.advance(200 * DAY);
  await server.play(guest, "slow");
  await server.play(ann, "steady");
  await operator.setSegment(guest.player.id, "广东");
  await operator.setSegment({ userId: "ann" }, "广东");
  expect(await on(ann, "广东")).toEqual(idsOf(guest, ann));
  expect(await on(ann, "广东", "daily")).toEqual(idsOf(ann, guest));
  await expect(operator.setSegment("nobody", "DE")).rejects.toMatchObject({
    code: "account.not_found",
  });
  await expectSound();
});

test("a change of segment waits for each period's end, however often it is made", async () => {
  const operator = await serveStudio();
  const ann = await user("ann", "DE");
  const best = await server.play(ann, "fast");
  for (const segment of [null, "IT", "ES", "PL"]) await operator.setSegment(ann.player.id, segment);
  await user("ann", "FR");
  await user("ann", "DE", server.clock.now() - 60_000);
  const steady = await server.play(ann, "steady");
  expect(await on(ann, "FR", "daily")).toEqual([]);

  await server.advance(DAY);
  await server.play(ann, "slow");
  const boards = { daily: "FR", weekly: "DE", seasonal: "DE", "all-time": "DE" };
  expect(await ann.account.segment()).toEqual({ segment: "FR", boards });
  for (const [period, segment] of Object.entries(boards)) {
    expect(await on(ann, segment, period)).toEqual(idsOf(ann));
    expect(await on(ann, segment === "FR" ? "DE" : "FR", period)).toEqual([]);
  }

  await server.moveTo("2030-07-01T12:00Z");
  const moved = await server.play(ann, "fast");
  await server.correct(best.id, "void");
  expect((await ann.rank(GAME, { segment: "DE" })).sessionId).toBe(steady.id);
  expect((await ann.rank(GAME, { segment: "FR" })).sessionId).toBe(moved.id);
  await expectSound();
});

test("a segment is in the player's export, and goes with their account", async () => {
  await serveStudio();
  const [ann, bob] = [await user("ann", "DE"), await user("bob")];
  await server.play(ann, "fast");
  expect((await ann.account.export()).records.player_segments).toMatchObject([{ segment: "DE" }]);
  await ann.account.delete();
  expect(await on(bob, "DE")).toEqual([]);
  expect((await bob.leaderboard(GAME)).total).toBe(1);
  expect(await server.db.selectFrom("player_segments").selectAll().execute()).toEqual([]);
  await expectSound();
});

test("a studio's user reads a friends' board by the studio's ids, and a guest cannot", async () => {
  await serveStudio();
  const [stranger, friend, me] = [await user("stranger"), await user("cn=Lee, Ann"), await user("me")];
  for (const [client, pace] of [
    [stranger, "fast"],
    [friend, "steady"],
    [me, "slow"],
  ])
    await server.play(client, pace);
  expect(
    (await me.friends.leaderboard(GAME, ["cn=Lee, Ann", "never played"], { period: "weekly" })).entries,
  ).toMatchObject([
    { rank: 2, userId: "cn=Lee, Ann", playerId: friend.player.id },
    { rank: 3, userId: "me" },
  ]);
  expect(idsOn(await me.friends.leaderboard(GAME, []))).toEqual(idsOf(me));
  await expect((await server.connect()).friends.leaderboard(GAME, ["me"])).rejects.toMatchObject({
    code: "friends.not_a_user",
  });
});

test("an unused guest's segment goes when the guest expires", async () => {
  await serve();
  await operatorOf(server).setSegment((await server.connect()).player.id, "DE");
  const stored = () => server.db.selectFrom("player_segments").select("segment").execute();
  expect(await stored()).toEqual([{ segment: "DE" }]);
  await server.advance((server.services.core.settings.guestDays + 2) * DAY);
  expect(await stored()).toEqual([]);
});

test("a segment that is set before a user's first sign-in counts from their first game", async () => {
  const operator = await serveStudio();
  await operator.setSegment({ userId: "ann" }, "FR");
  const promised = await operator.setSegment({ userId: "ann" }, "DE");
  await operator.setSegment({ userId: "bob" }, "DE");
  await operator.setSegment({ userId: "bob" }, null);
  const [ann, bob] = [await user("ann"), await user("bob")];
  expect(await ann.account.segment()).toEqual(promised);
  for (const client of [ann, bob]) await server.play(client, "slow");
  expect(await on(ann, "DE")).toEqual(idsOf(ann));
  expect(await server.db.selectFrom("waiting_segments").selectAll().execute()).toEqual([]);
  await expectSound();
});
