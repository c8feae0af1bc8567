import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { resign } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { BAFFLING, WALK, walk } from "./walk.ts";

let server: TestServer;
beforeAll(async () => void (server = await startServer({ games: [WALK] })));
afterAll(() => server.stop());

async function walking(goal: number) {
  const client = await server.connect({ games: [walk] });
  const session = await client.play("walk", { level: { goal } });
  const ask = () => server.http("POST", `/v1/sessions/${session.id}/hint`, { token: client.token });
  return { client, session, ask };
}

test.each(BUILT_IN_GAMES.map(({ name }) => name))("following hints wins %s", async (game) => {
  const client = await server.connect();
  const session = await client.play(game, { difficulty: "easy" });
  const { remaining: length } = await session.hint();
  for (let remaining = length; remaining > 0; remaining--) {
    const hint = await session.hint();
    expect(hint).toMatchObject({ verdict: "winnable", seq: session.seq, remaining });
    expect(await session.act(hint.action)).toMatchObject({ ok: true });
  }
  expect((await session.finished).outcome).toBe("won");
  await expect(session.hint()).rejects.toMatchObject({ code: "hint.session_finished" });
  expect(
    await server.db.selectFrom("hint_lines").selectAll().where("session_id", "=", session.id).execute(),
  ).toEqual([]);
});

test("hints keep to one line across an undo and a restart, though the solver would go in circles", async () => {
  const { session } = await walking(2);
  const followed: string[] = [];
  async function follow() {
    const { action } = await session.hint();
    followed.push(action.type);
    await session.act(action);
  }
  await follow();
  await follow();
  await session.act({ type: "undo" });
  await server.restart();
  for (let step = 0; step < 3; step++) await follow();
  expect(followed).toEqual(["back", "forth", "forth", "forth", "forth"]);
  expect((await session.finished).outcome).toBe("won");
});

test("a hint says when the position can no longer be won", async () => {
  const client = await server.connect();
  const tubes = [["blue", "red", "red"], ["green", "red"], ["green", "blue", "green"], ["blue"]];
  const session = await client.play("ball-sort", { level: { capacity: 3, tubes } });
  expect(await session.hint()).toEqual({ verdict: "unwinnable", seq: 0 });
});

test("a spent budget is unknown, and a player has one search at a time", async () => {
  const { ask } = await walking(BAFFLING);
  const replies = await Promise.all([ask(), ask()]);
  expect(replies.map(({ body }) => body.verdict ?? body.error.code).sort()).toEqual([
    "rate.limited",
    "unknown",
  ]);
});

test("hints that need the solver are rate-limited", async () => {
  const { session, ask } = await walking(50);
  for (let search = 0; search < 30; search++) {
    expect((await ask()).status).toBe(200);
    await session.act({ type: "forth" });
  }
  expect((await ask()).body.error).toMatchObject({ code: "rate.limited", retryAfterMs: expect.any(Number) });
});

test("there are no hints for a ranked session, beside one, or for someone else's session", async () => {
  const { client, session } = await walking(3);
  const ranked = await client.play("walk", { mode: "ranked" });
  await expect(ranked.hint()).rejects.toMatchObject({ code: "hint.practice_only" });
  await expect(session.hint()).rejects.toMatchObject({
    code: "hint.ranked_open",
    sessionId: ranked.id,
  });
  const { token } = await server.connect();
  const { body } = await server.http("POST", `/v1/sessions/${session.id}/hint`, { token });
  expect(body.error.code).toBe("session.not_found");
  await resign(ranked);
  expect((await session.hint()).verdict).toBe("winnable");
});
