import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { replaySteps, verifyReplay } from "fairdeal-client/replay";
import { calculateJwkThumbprint, createLocalJWKSet, decodeJwt, decodeProtectedHeader, jwtVerify } from "jose";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { WALK, walk } from "../dealer/walk.ts";
import { resign, win } from "../harness/play.ts";
import { CLI } from "../harness/process.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

const EXAMPLE = fileURLToPath(new URL("../../examples/check-receipt.ts", import.meta.url));

let server: TestServer;
beforeAll(async () => void (server = await startServer({ games: [WALK] })));
afterAll(() => server.stop());

const run = (...args: string[]) =>
  promisify(execFile)(process.execPath, args, { env: { DATABASE_URL: server.storage.databaseUrl } });

async function resigned(mode: "ranked" | "practice" = "ranked") {
  const client = await server.connect();
  const session = await client.play("ball-sort", { mode });
  return { client, session, receipt: (await resign(session)).receipt! };
}

test.each(BUILT_IN_GAMES.map(({ name }) => name))(
  "a won game of %s replays to the same views and the same signed result",
  async (game) => {
    const client = await server.connect();
    const session = await client.play(game, { mode: "ranked" });
    const { canUndo: _before, ...dealt } = session.view;
    const { score, receipt, finishedAt } = await win(server, session);
    const { canUndo: _after, ...final } = session.view;

    const { text } = await server.http("GET", `/v1/sessions/${session.id}/replay`);
    const { issuer, keys } = await client.proof.keys();
    const pins = { keyIds: [keys[0]!.kid], commitment: session.info.commitment };
    expect(await verifyReplay(text, pins)).toMatchObject({
      ok: true,
      replay: { receipt, par: session.info.par },
      claims: {
        iss: issuer,
        jti: session.id,
        sub: client.player.id,
        game,
        mode: "ranked",
        outcome: "won",
        score,
        finishedAt,
      },
    });
    const { steps } = replaySteps(text);
    expect(steps).toHaveLength(session.seq + 1);
    expect(steps[0]).toMatchObject({ action: null, at: 0, view: dealt });
    expect(steps[1].events).not.toEqual([]);
    expect(steps.at(-1)).toMatchObject({ view: final, score });
    expect(steps.at(-1).view).not.toHaveProperty("secret");
  },
);

test("a timeout, an undo and a player's own level all verify", async () => {
  const client = await server.connect();
  const late = await client.play("ball-sort", { mode: "ranked" });
  await late.act(late.legalActions()[0]!);
  await server.advance(3_600_000);
  await late.finished;
  const own = await client.play("ball-sort", {
    level: { capacity: 2, tubes: [["é", "🔴"], ["🔴", "é"], []] },
  });
  await own.act(own.legalActions()[0]!);
  await own.act({ type: "undo" });
  await win(server, own);

  const verdicts = [late, own].map(async ({ id }) => verifyReplay(await client.proof.replay(id)));
  expect(await Promise.all(verdicts)).toMatchObject([
    { ok: true, replay: { result: { reason: "timeout", elapsedMs: 300_000 } } },
    {
      ok: true,
      replay: {
        commitment: own.info.commitment,
        seed: own.result!.seed,
        result: { undos: 1, outcome: "won" },
      },
    },
  ]);
});

test("a studio's own game verifies where its rules are given", async () => {
  const client = await server.connect({ games: [walk] });
  const session = await client.play("walk");
  await win(server, session);
  const replay = await client.proof.replay(session.id);
  expect(await verifyReplay(replay)).toMatchObject({ code: "replay.unsupported" });
  expect(await verifyReplay(replay, { games: [walk] })).toMatchObject({ ok: true });
});

test("a replay is withheld while its session is open or others can still play its deal", async () => {
  const client = await server.connect();
  const session = await client.play("ball-sort", { mode: "ranked" });
  const download = () => client.proof.replay(session.id);
  const opensAt = (opens_at: number | null) =>
    server.db.updateTable("sessions").set({ opens_at }).where("id", "=", session.id).execute();
  await expect(download()).rejects.toMatchObject({ code: "replay.not_finished" });
  await resign(session);
  await opensAt(null);
  await expect(download()).rejects.toMatchObject({ code: "replay.sealed", retryAfterMs: undefined });
  await opensAt(server.clock.now() + 600_000);
  await expect(download()).rejects.toMatchObject({ code: "replay.sealed", retryAfterMs: expect.any(Number) });
  await expect(client.proof.player(session.id)).rejects.toMatchObject({ code: "replay.sealed" });

  const forOperators = await server.services.proof.replay(session.id);
  server.clock.advance(600_000);
  expect(await download()).toEqual(forOperators);
  expect(await client.proof.player(session.id)).toEqual({
    playerId: client.player.id,
    name: client.player.name,
  });
  await expect(client.proof.replay("nothing")).rejects.toMatchObject({ code: "session.not_found" });
});

test("a void result's replay can be watched but does not verify, until the result is accepted again", async () => {
  const { client, session } = await resigned();
  const { ledger, settlement } = server.services;
  await ledger.transaction((tx) => settlement.correct(tx, session.id, "void"));
  const unsigned = await client.proof.replay(session.id);
  expect(unsigned).toMatchObject({ receipt: null, key: null, result: { status: "void" } });
  expect(await verifyReplay(unsigned)).toMatchObject({
    code: "receipt.missing",
    message: expect.stringContaining("void"),
  });
  expect(replaySteps(unsigned).ok).toBe(true);

  await ledger.transaction((tx) => settlement.correct(tx, session.id, "accepted"));
  expect(await verifyReplay(await client.proof.replay(session.id))).toMatchObject({ ok: true });
});

test("a studio checks a receipt with jose alone, and finds its own user id", async () => {
  const client = await server.connect();
  await server.db
    .updateTable("players")
    .set({ external_id: "user-7" })
    .where("id", "=", client.player.id)
    .execute();
  const session = await client.play("ball-sort", { mode: "ranked" });
  const { receipt, score } = await win(server, session);
  const { issuer } = await client.proof.keys();

  const { stdout } = await run(EXAMPLE, server.url, issuer, receipt!);
  expect(JSON.parse(stdout)).toEqual({
    session: session.id,
    user: "user-7",
    game: "ball-sort",
    outcome: "won",
    score,
  });
  await expect(run(EXAMPLE, server.url, "another issuer", receipt!)).rejects.toThrow(/"iss"/);
  const practice = await resigned("practice");
  expect(decodeJwt(practice.receipt)).not.toHaveProperty("externalId");
  await expect(run(EXAMPLE, server.url, issuer, practice.receipt)).rejects.toThrow(/no reward/);
});

test("a rotation, by route or by command, changes the key at once and spoils no old receipt", async () => {
  const games = [await resigned()];
  expect((await server.http("POST", "/v1/admin/keys/rotate", { token: games[0]!.client.token })).status).toBe(
    401,
  );
  const { body: second } = await server.http("POST", "/v1/admin/keys/rotate", { token: OPERATOR_KEY });
  games.unshift(await resigned());
  const third = (await run(CLI, "keys", "rotate", "--data", server.storage.data)).stdout.trim();
  games.unshift(await resigned());

  const keySet = await games[0]!.client.proof.keys();
  const ids = await Promise.all(keySet.keys.map((key) => calculateJwkThumbprint(key)));
  expect(ids).toEqual([third, second.kid, expect.any(String)]);
  expect(games.map(({ receipt }) => decodeProtectedHeader(receipt).kid)).toEqual(ids);
  for (const { client, session, receipt } of games) {
    await jwtVerify(receipt, createLocalJWKSet(keySet));
    expect(await verifyReplay(await client.proof.replay(session.id), { keyIds: ids })).toMatchObject({
      ok: true,
    });
  }
  expect(keySet.keys.filter((key) => "d" in key)).toEqual([]);
  const secret = await server.db
    .selectFrom("signing_keys")
    .select("id")
    .where("private_key", "is not", null)
    .execute();
  expect(secret).toEqual([{ id: third }]);
  const { stdout } = await run(CLI, "keys", "list", "--data", server.storage.data);
  expect(stdout).toMatch(new RegExp(`^${third} .* signing\n${second.kid} .* retired\n`));
});

test("rotating in a folder with no database is an error", async () => {
  const rotation = promisify(execFile)(
    process.execPath,
    [CLI, "keys", "rotate", "--data", `${server.storage.data}/no`],
    { env: {} },
  );
  await expect(rotation).rejects.toThrow(/no database/);
});

test("the issuer and the key outlast a restart, and a new issuer spoils no old replay", async () => {
  const { client, session } = await resigned();
  const before = await client.proof.keys();
  await server.restart();
  expect(await client.proof.keys()).toEqual(before);
  await server.restart(0, { issuer: "https://games.example" });
  expect(decodeJwt((await resigned()).receipt).iss).toBe("https://games.example");
  expect(await verifyReplay(await client.proof.replay(session.id))).toMatchObject({
    claims: { iss: before.issuer },
  });
});
