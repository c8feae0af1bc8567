import { afterAll, beforeAll, describe, expect, jest, test } from "@jest/globals";
import type { Client } from "fairdeal-client";
import { RECORDS } from "../../server/competition/profiles/records.ts";
import { dealOf } from "../../server/play/sessions/row.ts";
import { resign, win } from "../harness/play.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

const rowOf = async (id: string) => (await server.services.sessions.find(id))!;
const ranked = (client: Client) => client.play("ball-sort", { mode: "ranked" });

async function lose(client: Client) {
  const session = await ranked(client);
  await resign(session);
  return session.id;
}

test("statistics count accepted results by preset, with practice apart", async () => {
  const client = await server.connect();
  expect(await client.account.statistics()).toEqual([]);
  const wins = [await win(server, await ranked(client)), await win(server, await ranked(client))];
  const loss = await lose(client);
  wins.push(await win(server, await ranked(client)));
  await resign(await client.play("ball-sort"));
  await ranked(client);
  expect(await client.account.statistics()).toEqual([
    {
      game: "ball-sort",
      preset: "classic",
      edition: 1,
      ranked: {
        played: 4,
        won: 3,
        streak: 1,
        bestStreak: 2,
        bestScore: Math.max(...wins.map(({ score }) => score)),
        fastestWinMs: Math.min(...wins.map(({ elapsedMs }) => elapsedMs)),
        fewestMovesToWin: Math.min(...wins.map(({ moves }) => moves)),
      },
      practice: expect.objectContaining({ played: 1, won: 0, streak: 0, fastestWinMs: null }),
    },
  ]);
  await server.services.ledger.transaction((tx) => server.services.settlement.correct(tx, loss, "void"));
  expect((await client.account.statistics())[0]!.ranked).toMatchObject({
    played: 3,
    streak: 3,
    bestStreak: 3,
  });
});

test("a long history is paged, counted and exported without a gap or a repeat, even where times are equal", async () => {
  const client = await server.connect();
  const first = await rowOf(await lose(client));
  const copies = Array.from({ length: 599 }, (_, index) => ({
    ...first,
    id: `${index % 2 ? "A" : "a"}${index % 3 ? "-" : "_"}${index}`,
    started_at: first.started_at - 1 - Math.floor(index / 70),
    preset: index === 598 ? "large" : first.preset,
  }));
  await server.db.insertInto("sessions").values(copies).execute();

  const seen = [];
  for (let cursor: string | undefined, more = true; more; more = cursor !== undefined) {
    const page = await client.account.history({ limit: 100, cursor });
    expect(page.sessions).toHaveLength(100);
    seen.push(...page.sessions);
    cursor = page.next ?? undefined;
  }
  expect(seen.map(({ id }) => id).sort()).toEqual([first, ...copies].map(({ id }) => id).sort());
  expect(seen.map(({ startedAt }) => startedAt)).toEqual([first, ...copies].map((row) => row.started_at));
  expect((await client.account.history({ preset: "large" })).sessions.map(({ id }) => id)).toEqual([
    copies[598]!.id,
  ]);
  expect(await client.account.history({ mode: "practice" })).toEqual({ sessions: [], next: null });

  const { sessions, statistics } = await client.account.export();
  expect(sessions.map(({ id }) => id)).toEqual(seen.map(({ id }) => id));
  expect(statistics.map((preset) => preset.ranked.played)).toEqual([599, 1]);
  for (const query of [{ limit: 101 }, { limit: 1.5 }, { cursor: "x" }])
    await expect(client.account.history(query)).rejects.toMatchObject({ code: "request.invalid" });
});

test("a reloaded page finds its own open game, and nobody else's", async () => {
  const client = await server.connect();
  await lose(client);
  const { id } = await ranked(client);
  await ranked(await server.connect());
  const reloaded = await server.connect({ token: client.token });
  expect((await reloaded.account.openSessions()).sessions.map((session) => session.id)).toEqual([id]);
  expect((await reloaded.account.history()).sessions.map((session) => session.id)).not.toContain(id);
});

describe("an export", () => {
  test("and the history hold no seed or action of a deal that anyone can still play", async () => {
    const client = await server.connect();
    const shared = await lose(client);
    await server.db
      .updateTable("sessions")
      .set({ opens_at: server.clock.now() + 600_000 })
      .where("id", "=", shared)
      .execute();
    const open = (await client.play("klondike")).id;
    const seedOf = async (id: string) => (dealOf(await rowOf(id)).source as { seed: string }).seed;
    const everything = async () =>
      JSON.stringify(
        await Promise.all([client.account.export(), client.account.history(), client.account.openSessions()]),
      );

    for (const id of [shared, open]) expect(await everything()).not.toContain(await seedOf(id));
    expect((await client.account.export()).sessions.map(({ log }) => log)).toEqual([null, null]);
    server.clock.advance(600_000);
    expect((await client.account.export()).sessions[1]).toMatchObject({
      result: { seed: await seedOf(shared) },
      log: [{ action: { type: "resign" } }],
    });
    expect(await everything()).not.toContain(await seedOf(open));
  });

  test("holds the player's own records, and no hash of a secret", async () => {
    const [client, other] = [await server.connect(), await server.connect()];
    await client.account.claim({ name: "Exporter", password: "correct horse" });
    await win(server, await ranked(other));
    const { score } = await win(server, await ranked(client));
    const levels = ["ball-sort", "pick-and-match"].flatMap((game) =>
      Array.from({ length: 300 }, (_, index) => ({
        game,
        pack: "@ladder",
        level_id: `${index + 100}`,
        stars: 1,
        score: index,
        board_stars: 0,
        board_at: 0,
      })),
    );
    await server.db
      .insertInto("level_progress")
      .values(levels.map((level) => ({ ...level, player_id: client.player.id })))
      .execute();
    const data = await client.account.export();
    expect(data.records.level_progress).toEqual(levels);
    expect(data.account).toMatchObject(client.account.player);
    expect(data.records.board_entries).toContainEqual(expect.objectContaining({ score }));
    const row = await server.db
      .selectFrom("players")
      .selectAll()
      .where("id", "=", client.player.id)
      .executeTakeFirstOrThrow();
    for (const secret of [row.password_hash!, row.recovery_hash!, other.player.id])
      expect(JSON.stringify(data)).not.toContain(secret);
  });

  test("covers every table that has rows of a player", async () => {
    const exportedOtherwiseOrWithheld = [
      "findings",
      "reviews",
      "dossiers",
      "sessions",
      "erasures",
      "tallies",
    ];
    const tables = (await server.db.introspection.getTables()).filter(({ columns }) =>
      columns.some(({ name }) => name === "player_id" || name === "wallet"),
    );
    expect(tables.map(({ name }) => name).sort()).toEqual(
      [...Object.keys(RECORDS), ...exportedOtherwiseOrWithheld].sort(),
    );
  });
});

describe("deleting an account", () => {
  test("needs its password, ends its games, revokes its tokens, frees its name and leaves its results anonymous", async () => {
    const client = await server.connect();
    const credentials = { name: "Forgotten", password: "correct horse" };
    const { token, player } = await client.account.claim(credentials);
    const { score } = await win(server, await ranked(client));
    const open = await ranked(await server.connect({ token }));
    for (const password of [undefined, "a guess"])
      await expect(client.account.delete({ password })).rejects.toMatchObject({
        code: "auth.wrong_password",
      });
    await client.account.delete(credentials);

    expect(await rowOf(open.id)).toMatchObject({ reason: "resigned" });
    await expect(open.finished).rejects.toMatchObject({ code: "auth.revoked" });
    await expect(server.connect({ token })).rejects.toMatchObject({ code: "auth.revoked" });
    await expect(server.connect({ signIn: credentials })).rejects.toMatchObject({
      code: "auth.wrong_password",
    });
    const row = await server.db
      .selectFrom("players")
      .selectAll()
      .where("id", "=", player.id)
      .executeTakeFirstOrThrow();
    expect(Object.values(row).filter((value) => typeof value === "string")).toEqual([
      player.id,
      "Deleted player",
    ]);

    const successor = await server.connect({ name: "Forgotten" });
    expect((await successor.leaderboard("ball-sort")).entries).toContainEqual(
      expect.objectContaining({ name: "Deleted player", score }),
    );
  });

  test("takes the player out of a lobby", async () => {
    const [host, guest] = [await server.connect(), await server.connect()];
    const lobby = await server.http("POST", "/v1/matches", {
      token: host.token,
      body: { game: "ball-sort" },
    });
    const { id, code } = lobby.body;
    await server.http("POST", "/v1/matches/join", { token: guest.token, body: { code } });
    expect((await guest.account.export()).records.match_players).toMatchObject([{ match_id: id }]);
    await guest.account.delete();
    const seated = server.db.selectFrom("match_players").select("player_id").where("match_id", "=", id);
    expect(await seated.execute()).toEqual([{ player_id: host.player.id }]);
  });

  test("is finished later if it is interrupted", async () => {
    const client = await server.connect();
    const { id } = await client.play("ball-sort");
    jest.spyOn(server.services.core.log, "error").mockImplementationOnce(() => {});
    jest.spyOn(server.services.sessions, "resignAllOf").mockRejectedValueOnce(new Error("interrupted"));
    await client.account.delete();
    await server.restart();
    await server.advance(0);
    expect((await rowOf(id)).reason).toBe("resigned");
    expect(await server.db.selectFrom("erasures").selectAll().execute()).toEqual([]);
  });
});
