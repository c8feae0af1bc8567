import { afterEach, expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { refuse } from "../../shared/contract/rules.ts";
import { asOperator, correct, DAY, HOUR, startAt } from "../boards/still-server.ts";
import { WALK, walk } from "../dealer/walk.ts";
import { http } from "../harness/http.ts";
import { playLine, resign } from "../harness/play.ts";
import { freePort, spawnServer } from "../harness/process.ts";
import { duel } from "../matches/contests.ts";

const FORTH = { type: "forth" };
const RANKED = { mode: "ranked" };
const first = { ...walk, presets: { honest: walk.presets.honest } };
const rescored = { ...first, rulesVersion: 2, score: ({ at }) => at * 100 };
const hosting = (game) => ({ games: [{ ...WALK, game }] });

let server;
afterEach(() => server.stop());

async function serve(game = first) {
  server = await startAt("2030-05-15T12:00Z", { logLevel: "silent", ...hosting(game) });
}
const connect = () => server.connect({ games: [first] });

/** Two steps into a game, with nobody connected. */
async function begin(client, options = RANKED) {
  const session = await client.play("walk", options);
  await playLine(server, session, [FORTH, FORTH]);
  session.close();
  return session.id;
}

async function verdictOn(id: string, game) {
  return verifyReplay(await server.services.proof.replay(id), { games: [game] });
}

async function tournamentRound() {
  const terms = { name: "Cup", game: "walk", rounds: 2, endsAt: server.clock.now() + HOUR };
  return {
    mode: "tournament",
    tournament: (await asOperator(server, "POST", "/tournaments", terms)).body.id,
  };
}

test("an open game ends under the rules that it began with, and the next one under today's", async () => {
  await serve();
  const client = await connect();
  const id = await begin(client);
  const upgraded = { ...rescored, earlierVersions: [first] };
  await server.restart(1000, hosting(upgraded));

  expect((await resign(await client.resume(id))).score).toBe(2);
  for (const game of [first, upgraded])
    expect(await verdictOn(id, game)).toMatchObject({ ok: true, replay: { rulesVersion: 1 } });
  const next = await begin(client);
  expect((await resign(await client.resume(next))).score).toBe(200);
  expect(await verdictOn(next, upgraded)).toMatchObject({ ok: true, replay: { rulesVersion: 2 } });
  expect(await verdictOn(next, first)).toMatchObject({ code: "replay.unsupported" });
});

test.each([
  ["the version is not kept", hosting(rescored), "rules_withdrawn"],
  ["the game is removed", { games: [] }, "rules_withdrawn"],
  [
    "the same version refuses an old action",
    hosting({ ...first, reduce: () => refuse("no") }),
    "rules_failed",
  ],
])("if %s, an open game is voided, says why and blocks nothing", async (_, changes, reason) => {
  await serve();
  const [player, entrant] = [await connect(), await connect()];
  const round = await tournamentRound();
  const ids = [await begin(player), await begin(player, {})];
  await begin(entrant, round);
  await server.restart(1000, changes);

  for (const id of ids) {
    const { result } = await player.resume(id);
    expect(result).toMatchObject({ status: "void", reason, score: 0, receipt: null });
  }
  const { notices } = (await server.http("GET", "/v1/me/notices", { token: player.token })).body;
  expect(notices).toMatchObject([{ kind: "game_voided" }, { kind: "game_voided" }]);
  expect(await correct(server, ids[0], "accepted")).toBeNull();
  await resign(await player.play("ball-sort", RANKED));
  await server.advance(2 * HOUR);
  await server.advance(2 * DAY);
  expect((await player.tournaments.get(round.tournament)).status).toBe("finished");
  expect(await server.db.selectFrom("walkouts").selectAll().execute()).toHaveLength(1);
});

test("a connected player is told, and a duel that the server cut short moves no rating", async () => {
  await serve();
  const [ann, bob] = [await server.connect(), await server.connect()];
  const [cutShort, other] = await duel(server, ann, bob);
  await server.services.sessions.void(await server.services.sessions.find(cutShort.id), "restored");
  await resign(other);
  await server.advance(0);
  expect(await cutShort.finished).toMatchObject({ status: "void", reason: "restored" });
  expect(await other.match.ended()).toMatchObject({ phase: "finished", ratings: "annulled" });
  expect(await ann.ratings.mine()).toEqual([]);
});

test("a contest under rules that play otherwise gets no deal that was proven under today's", async () => {
  await serve();
  const [opener, entrant, early, late] = await Promise.all([1, 2, 3, 4].map(connect));
  const round = await tournamentRound();
  await begin(entrant, round);
  await begin(opener, { mode: "async-duel" });
  await begin(early, { mode: "daily" });
  const reduce = (position, action) => first.reduce(position, action);
  await server.restart(1000, hosting({ ...rescored, reduce, earlierVersions: [first] }));

  await expect(late.play("walk", round)).rejects.toMatchObject({ code: "rules.withdrawn" });
  const entry = await late.play("walk", { mode: "async-duel" });
  expect([entry.info.rulesVersion, entry.match.info.phase]).toEqual([2, "waiting"]);
  await resign(entry);
  // The day's one deal was proven under its own rules.
  expect((await late.play("walk", { mode: "daily" })).info.rulesVersion).toBe(1);
});

test.each([
  [1.3, 3],
  [-1.3, -3],
  [2 ** 40, 2 ** 41],
])("at %d a step, the score %d is shown, stored, ranked and signed alike", async (perStep, score) => {
  const game = { ...first, score: ({ at }) => at * perStep };
  await serve(game);
  const client = await connect();
  const id = await begin(client);
  const session = await client.resume(id);
  expect([session.score, (await resign(session)).score]).toEqual([score, score]);
  expect((await client.leaderboard("walk")).entries[0].score).toBe(score);
  expect(await verdictOn(id, game)).toMatchObject({ ok: true, claims: { score } });
});

test("a game whose score is no number is voided rather than left open", async () => {
  await serve({ ...first, score: ({ at }) => (at === 0 ? 0 : NaN) });
  const session = await (await connect()).play("walk", RANKED);
  await session.act(FORTH);
  expect(await session.finished).toMatchObject({ status: "void", reason: "rules_failed" });
});

test("an action that makes the rules throw is refused, and those sent with it are played", async () => {
  const reduce = (position, action) =>
    action.type === "back" ? action.no.such : first.reduce(position, action);
  await serve({ ...first, reduce });
  const session = await (await connect()).play("walk", RANKED);
  const replies = await Promise.all([FORTH, { type: "back" }, FORTH].map((action) => session.act(action)));
  expect(replies).toMatchObject([{ ok: true }, { code: "server.error" }, { ok: true }]);
  expect(session.view.at).toBe(2);
});

if (process.env.TEST_REDIS_URL) {
  test("a node that lacks a session's rules voids it only once no running node has them", async () => {
    server = await startAt(new Date().toISOString(), hosting(first));
    const client = await connect();
    const id = await begin(client, {});
    const other = await spawnServer(server.storage, await freePort());
    const resume = () =>
      http(other.url, "POST", `/v1/sessions/${id}/resume`, { token: client.token, body: {} });
    try {
      expect((await resume()).body.error.code).toBe("server.unavailable");
      expect((await client.sessionInfo(id)).result).toBeNull();
      await server.server.close();
      expect((await resume()).body.session.result.reason).toBe("rules_withdrawn");
    } finally {
      await other.kill();
    }
  });
}
