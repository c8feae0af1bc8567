import { afterAll, beforeAll, describe, expect, jest, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import type { Match } from "fairdeal-client";
import * as fc from "fast-check";
import { makeInviteCode } from "../../server/competition/matches/lobbies.ts";
import { parseCode } from "../../server/platform/typed-code.ts";
import { StillClock } from "../harness/clock.ts";
import { playLine, resign, win, winningLine } from "../harness/play.ts";
import { startProxy } from "../harness/proxy.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { correct, COUNTDOWN, GAME, guests, replayStatus } from "./contests.ts";

let server: TestServer;
beforeAll(async () => void (server = await startServer({ clock: new StillClock() })));
afterAll(() => server.stop());

async function lobby(size: number, options = {}) {
  const clients = await guests(server, size);
  const matches = [await clients[0].matches.create(GAME, options)];
  const code = matches[0].info.code!;
  for (const client of clients.slice(1)) matches.push(await client.matches.join(code));
  return { clients, matches, code };
}

async function start(matches: Match[]) {
  for (const match of matches) await match.ready();
  await server.advance(COUNTDOWN);
  return Promise.all(matches.map((match) => match.session()));
}

const refusal = (code: string) => expect.objectContaining({ code });

describe("a private match", () => {
  test("takes eight players from lobby to standings on one deal, unrated", async () => {
    const { clients, matches, code } = await lobby(8);
    const heard = [];
    for (const name of ["lobby", "countdown", "result"] as const) matches[0].on(name, () => heard.push(name));
    await expect((await server.connect()).matches.join(code)).rejects.toEqual(refusal("match.full"));
    const sessions = await start(matches);
    expect(new Set(sessions.map(({ info }) => info.commitment)).size).toBe(1);
    await expect((await server.connect()).matches.join(code)).rejects.toEqual(refusal("match.started"));

    await win(server, sessions[3]);
    await Promise.all(sessions.slice(1).map(resign));
    expect(await replayStatus(server, sessions[3])).toBe(409);
    await resign(sessions[0]);
    expect(await replayStatus(server, sessions[3])).toBe(200);
    expect(await matches[0].ended()).toMatchObject({ phase: "finished", ratings: null });
    expect(matches[0].standings.map(({ rank }) => rank)).toEqual([1, 2, 2, 2, 2, 2, 2, 2]);
    expect(matches[0].standings[0].playerId).toBe(clients[3].player.id);
    expect([...new Set(heard)]).toEqual(["lobby", "countdown", "result"]);
    expect(await clients[3].ratings.mine()).toEqual([]);

    await correct(server, sessions[3].id, "void");
    await until(() => matches[0].standings.at(-1)!.rank === null);
    expect(matches[0].me!.rank).toBe(1);
  });

  test("gives a held result no place until it is released", async () => {
    const { matches } = await lobby(2);
    const [quick, honest] = await start(matches);
    const stillClock = jest.spyOn(server.clock, "monotonic").mockReturnValue(server.clock.monotonic());
    await win(server, quick, 1).finally(() => stillClock.mockRestore());
    await resign(honest);
    await matches[1].ended();
    expect(matches[1].standings).toMatchObject([
      { you: true, rank: 1 },
      { rank: null, result: { status: "held" } },
    ]);

    await correct(server, quick.id, "accepted");
    await matches[1].refresh();
    expect(matches[1].standings).toMatchObject([{ rank: 1 }, { you: true, rank: 2 }]);
  });

  test("shows a spectator the standings, and nothing of the deal", async () => {
    const { matches, code } = await lobby(2);
    const [session] = await start(matches);
    const line = await winningLine(server, session);
    await playLine(server, session, line.slice(0, 2));
    const proxy = await startProxy(server.url);
    const watcher = await connect(proxy.url);
    try {
      await expect(watcher.matches.open(matches[0].id)).rejects.toEqual(refusal("match.not_found"));
      const watched = await watcher.matches.spectate(code);
      const movesSeen = () => Math.max(...watched.standings.map(({ moves }) => moves));
      expect(movesSeen()).toBe(2);
      proxy.cut();
      await playLine(server, session, line.slice(2, 4));
      await until(() => movesSeen() === 4);
      expect(watched.me).toBeNull();
      await expect(watched.session()).rejects.toEqual(refusal("match.not_playing"));
      await expect(watched.ready()).rejects.toEqual(refusal("match.not_found"));
      expect(Buffer.concat(proxy.received).toString()).not.toMatch(/tubes|seed/);
    } finally {
      await watcher.close();
      await proxy.close();
    }
  });

  test("has one rematch, with the same code and a new deal, however many ask at once", async () => {
    const { matches, code } = await lobby(3, { preset: "large", capacity: 4 });
    const before = await start(matches);
    await expect(matches[0].rematch()).rejects.toBeDefined();
    await Promise.all(before.map(resign));
    const told = new Promise((resolve) => matches[2].on("rematch", resolve));
    const rematches = await Promise.all([matches[0].rematch(), matches[1].rematch()]);
    expect([await told, rematches[1].id]).toEqual([rematches[0].id, rematches[0].id]);
    rematches.push(await matches[2].rematch(), await (await server.connect()).matches.join(code));
    expect(rematches[3].info).toMatchObject({ id: rematches[0].id, preset: "large", capacity: 4, code });
    const after = await start(rematches);
    expect(after[0].info.commitment).not.toBe(before[0].info.commitment);
  });

  test("gives up its code and its rematch ten minutes after it has finished", async () => {
    const { clients, matches, code } = await lobby(2);
    await Promise.all((await start(matches)).map(resign));
    await server.advance(600_000);
    await until(() => matches[0].connection === "closed");
    await expect(matches[0].rematch()).rejects.toEqual(refusal("match.no_rematch"));
    await expect(clients[0].matches.spectate(code)).rejects.toEqual(refusal("match.code_unknown"));
  });

  test("lets a player back in by its code while it is being played", async () => {
    const { clients, matches, code } = await lobby(2);
    const [session] = await start(matches);
    const again = await (await server.connect({ token: clients[0].token })).matches.join(code);
    expect((await again.session()).id).toBe(session.id);
  });

  test.each([1, 9, 2.5])("cannot have a capacity of %d", async (capacity) => {
    await expect((await server.connect()).matches.create(GAME, { capacity })).rejects.toEqual(
      refusal("request.invalid"),
    );
  });
});

describe("a rematch", () => {
  async function played(size: number, options = {}) {
    const made = await lobby(size, options);
    await Promise.all((await start(made.matches)).map(resign));
    return made;
  }

  async function twoReady(matches: Match[]) {
    const next = [await matches[0].rematch(), await matches[1].rematch()];
    for (const match of next) await match.ready();
    return next[0];
  }

  test("keeps a place for each player of the match before, and waits a minute for them", async () => {
    const { matches, code } = await played(4, { capacity: 4 });
    const next = await twoReady(matches);
    await expect((await server.connect()).matches.join(code)).rejects.toEqual(refusal("match.full"));
    await server.advance(30_000);
    await (await matches[2].rematch()).ready();
    const { phase, players } = await next.refresh();
    expect([phase, players.filter(({ awaitedUntil }) => awaitedUntil !== null).length]).toEqual(["lobby", 1]);
    await server.advance(30_000);
    await server.advance(COUNTDOWN);
    expect((await next.session()).rivals).toHaveLength(2);
  });

  test("does not wait for those who leave the match before, unless they have entered it", async () => {
    const { matches } = await played(4);
    await matches[2].leave();
    const next = await twoReady(matches);
    await matches[1].leave();
    expect((await next.refresh()).players).toHaveLength(3);
    await matches[3].leave();
    await server.advance(COUNTDOWN);
    expect((await next.session()).rivals).toHaveLength(1);
  });

  test("stays open, under its code, when its opener leaves", async () => {
    const { clients, matches, code } = await played(3);
    const { id } = await matches[0].rematch().then((next) => next.leave().then(() => next));
    await server.advance(300_000);
    expect((await matches[1].rematch()).info).toMatchObject({ id, phase: "lobby" });
    expect((await clients[0].matches.join(code)).id).toBe(id);
  });

  test("keeps no place for a player who has deleted their account", async () => {
    const { clients, matches } = await played(3);
    await clients[2].account.delete();
    expect((await matches[0].rematch()).info.players).toHaveLength(2);
  });

  test("can begin once the last player has been away for a minute, who can still finish their game", async () => {
    const { clients, matches } = await lobby(3);
    const sessions = await start(matches);
    await Promise.all(sessions.slice(0, 2).map(resign));
    const { players, rematchFrom } = await clients[0].matches.get(matches[0].id);
    expect(rematchFrom).toBeNull();
    expect(players.map(({ deadline }) => deadline).filter(Boolean)).toEqual([sessions[2].info.deadline]);
    sessions[2].close();
    await until(() => matches[0].info.rematchFrom);
    await expect(matches[0].rematch()).rejects.toEqual(refusal("match.no_rematch"));

    await server.advance(60_000);
    const next = await twoReady(matches);
    await server.advance(COUNTDOWN);
    expect((await next.session()).rivals).toHaveLength(1);
    expect(await replayStatus(server, sessions[0])).toBe(409);
    await win(server, await clients[2].resume(sessions[2].id));
    await matches[0].ended();
    expect(matches[0].standings[0]).toMatchObject({ playerId: clients[2].player.id, rank: 1 });
  });
});

describe("a lobby", () => {
  test("counts down only while at least two players are in it and all are ready", async () => {
    const { matches, code } = await lobby(1);
    const phase = async () => (await matches[0].refresh()).phase;
    await matches[0].ready();
    expect(await phase()).toBe("lobby");
    const second = await (await server.connect()).matches.join(code);
    await second.ready();
    expect(await phase()).toBe("countdown");
    await second.ready(false);
    expect(await phase()).toBe("lobby");
    await second.ready();
    const latecomer = await (await server.connect()).matches.join(code);
    expect(await phase()).toBe("lobby");
    await latecomer.leave();
    expect(await phase()).toBe("countdown");
    await second.leave();
    expect(await phase()).toBe("lobby");
  });

  test("gives its last place to one of those who ask at once", async () => {
    const { code } = await lobby(1, { capacity: 2 });
    const tries = await Promise.allSettled(
      (await guests(server, 4)).map((client) => client.matches.join(code)),
    );
    expect(tries.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
  });

  test("waits a minute for a player who has gone, then starts without them", async () => {
    const { clients, matches } = await lobby(3);
    await clients[2].close();
    await until(() => matches[0].info.players.some(({ connected }) => !connected));
    await matches[0].ready();
    await matches[1].ready();
    await server.advance(30_000);
    expect(await matches[0].refresh()).toMatchObject({ phase: "lobby" });
    await server.advance(30_000);
    await server.advance(COUNTDOWN);
    expect((await matches[0].session()).rivals).toHaveLength(1);
  });

  test("waits only a minute for a player who joins and never connects", async () => {
    const { matches, code } = await lobby(2);
    await server.http("POST", "/v1/matches/join", { token: (await server.connect()).token, body: { code } });
    for (const match of matches) await match.ready();
    await server.advance(30_000);
    expect(await matches[0].refresh()).toMatchObject({ phase: "lobby" });
    await server.advance(30_000);
    expect((await matches[0].refresh()).players).toHaveLength(2);
    await server.advance(COUNTDOWN);
    expect((await matches[0].session()).rivals).toHaveLength(1);
  });

  test("that is full gives a newcomer the place of a player who has been away for a minute", async () => {
    const { clients, code } = await lobby(1, { capacity: 2 });
    const [absent, newcomer] = await guests(server, 2);
    await server.http("POST", "/v1/matches/join", { token: absent.token, body: { code } });
    await expect(newcomer.matches.join(code)).rejects.toEqual(refusal("match.full"));
    await server.advance(60_000);
    const { players } = (await newcomer.matches.join(code)).info;
    expect(players.map(({ playerId }) => playerId)).toEqual([clients[0].player.id, newcomer.player.id]);
  });

  test("reopens if a ready player has begun another ranked game", async () => {
    const { clients, matches } = await lobby(2);
    await matches[1].ready();
    await clients[1].play(GAME, { mode: "ranked" });
    await matches[0].ready();
    await server.advance(COUNTDOWN);
    expect(await matches[1].refresh()).toMatchObject({ phase: "lobby" });
    expect(matches[1].me!.ready).toBe(false);
    await expect(matches[1].ready()).rejects.toEqual(refusal("session.already_open"));
  });

  test("keeps a player who closes one of two tabs", async () => {
    const { clients, matches } = await lobby(2);
    const { version } = await matches[0].refresh();
    (await clients[1].matches.open(matches[0].id)).close();
    await until(() => matches[0].info.version >= version + 3);
    expect(matches[0].info.players.map(({ connected }) => connected)).toEqual([true, true]);
  });

  test("outlives a restart, and loses a player who is withdrawn", async () => {
    const { clients, matches } = await lobby(3);
    await server.restart();
    await server.services.matches.withdraw(clients[2].player.id);
    await until(() => matches[0].info.players.filter(({ connected }) => connected).length === 2);
    expect((await start(matches.slice(0, 2)))[0].rivals).toHaveLength(1);
  });

  test("is cancelled when it empties or after an hour, and is then forgotten", async () => {
    const [emptied, idle] = [await lobby(1), await lobby(1)];
    await emptied.matches[0].leave();
    await expect(idle.clients[0].matches.join(emptied.code)).rejects.toEqual(refusal("match.code_unknown"));
    await server.advance(3_600_000);
    await expect(idle.matches[0].session()).rejects.toEqual(refusal("match.cancelled"));
    expect(idle.matches[0].info.cancelled).toBe("expired");
    await server.advance(86_400_000);
    expect((await idle.clients[0].matches.list()).matches).toEqual([]);
  });
});

describe("an invite code", () => {
  test("is accepted as a person types it", async () => {
    const { matches, code } = await lobby(1);
    const typed = ` ${code.slice(0, 3).toLowerCase()} - ${code.slice(3)}\n`;
    expect((await (await server.connect()).matches.join(typed)).id).toBe(matches[0].id);
  });

  test.each(["ab01c1", "\uFEFFAB0 1C1\r\n", "abO-lcI", "ＡＢ０１Ｃ１", '"AB0\u00A01C1".'])(
    "%j means AB01C1",
    (typed) => {
      expect(parseCode(typed)).toBe("AB01C1");
    },
  );

  test("reads back as itself in either case", async () => {
    await fc.assert(
      fc.property(fc.boolean(), (lower) => {
        const code = makeInviteCode();
        return parseCode(lower ? code.toLowerCase() : code) === code;
      }),
    );
  });

  test("cannot be found by guessing quickly", async () => {
    const { token } = await server.connect();
    const guess = (code: string) => server.http("POST", "/v1/matches/join", { token, body: { code } });
    for (const code of ["", "__proto__", "\0", "' or 1=1"]) expect((await guess(code)).status).toBe(404);
    const replies = await Promise.all(Array.from({ length: 30 }, () => guess("ZZZZZZ")));
    expect(replies.filter(({ status }) => status === 429)).toHaveLength(4);
  });
});
