import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { tournamentBoard } from "../../server/competition/tournaments/standings.ts";
import { boardCsv } from "../../server/operator/console/csv.ts";
import { BATCH_ROWS } from "../../server/platform/pacing/pace.ts";
import { DAY, GAME, HOUR, play, startAt } from "../boards/still-server.ts";
import { resign, win } from "../harness/play.ts";
import type { TestServer } from "../harness/server.ts";
import { duel, setRating } from "../matches/contests.ts";
import { operatorOf } from "./operator.ts";

let server: TestServer;
beforeEach(async () => void (server = await startAt("2030-01-15T12:00:00Z")));
afterEach(() => server.stop());

async function rowsOf(download: Promise<Response>) {
  return (await (await download).text())
    .split("\r\n")
    .slice(1, -1)
    .map((line) => line.split(","));
}

test("a name stays text in a spreadsheet, and an ordinary one is left alone", async () => {
  for (const [name, cell] of [
    ["=1+1", "'=1+1"],
    ["+cmd", "'+cmd"],
    ["-2+3", "'-2+3"],
    ["@SUM(A1)", "'@SUM(A1)"],
    ["＝1+1", "'＝1+1"],
    ['=HYPERLINK("x","y")', `"'=HYPERLINK(""x"",""y"")"`],
    ["a;=1+1", "a;'=1+1"],
    ["a,=1+1", '"a,=1+1"'],
    ["007", "'007"],
    ["-7", "'-7"],
    ["1/2", "'1/2"],
    ["1E5", "'1E5"],
    ["2cool", "2cool"],
    ["Zoë 李", "Zoë 李"],
  ]) {
    const entry = { rank: 1, name, score: 5, at: 0, playerId: "p", sessionId: null };
    const [, line] = await Array.fromAsync(boardCsv([[entry]]));
    expect(line).toBe(`1,${cell},5,1970-01-01T00:00:00.000Z,p,\r\n`);
  }
});

test("each kind of board is exported, of now or of an earlier period", async () => {
  const operator = operatorOf(server);
  const [ann, bob] = [await server.connect({ name: "=Ann" }), await server.connect({ name: "Bob" })];
  const at = server.clock.now();
  const { id: tournament } = await operator.createTournament({
    name: "Cup",
    game: GAME,
    rounds: 1,
    endsAt: at + HOUR,
  });
  const ranked = await play(server, ann, "fast");
  const daily = await play(server, bob, "fast", { mode: "daily" });
  const round = await play(server, bob, "slow", { mode: "tournament", tournament });
  for (const client of [ann, bob]) await setRating(server, client, 1800);
  const [winning, losing] = await duel(server, bob, ann);
  await win(server, winning);
  await resign(losing);
  await server.advance(DAY);

  const top = async (download) => (await rowsOf(download))[0]?.slice(0, 3);
  expect(await top(operator.exportBoard(GAME))).toEqual(["1", "'=Ann", `${ranked.score}`]);
  expect(await top(operator.exportBoard(GAME, { period: "daily" }))).toBeUndefined();
  expect(await top(operator.exportBoard(GAME, { period: "daily", at }))).toContain("'=Ann");
  expect(await top(operator.exportBoard(GAME, { board: "daily", at }))).toEqual([
    "1",
    "Bob",
    `${daily.score}`,
  ]);
  expect(await top(operator.exportBoard(GAME, { board: "ratings" }))).toEqual([
    "1",
    "Bob",
    expect.stringMatching(/^18/),
  ]);
  expect(await top(operator.exportStandings(tournament))).toEqual(["1", "Bob", `${round.score}`]);
});

test("a long board is streamed whole and in order, as UTF-8 that a spreadsheet recognises", async () => {
  const { ledger, boards } = server.services;
  const operator = operatorOf(server);
  const { id } = await operator.createTournament({
    name: "Cup",
    game: GAME,
    rounds: 1,
    endsAt: server.clock.now() + HOUR,
  });
  const players = Array.from({ length: 1100 }, (_, index) => ({
    id: `p${index}`,
    name: `P${index}`,
    created_at: 0,
    // Or the server would expire them as unused guests.
    seen_day: Math.floor(server.clock.now() / DAY),
  }));
  await server.db.insertInto("players").values(players).execute();
  const entries = players.map((player, index) => ({
    board: tournamentBoard(id),
    playerId: player.id,
    score: 5000 - index,
    at: 0,
  }));
  await ledger.transaction((tx) => boards.table.set(tx, entries));

  const response = await operator.exportStandings(id);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": "text/csv; charset=utf-8",
    "transfer-encoding": "chunked",
  });
  const [header, ...lines] = Buffer.from(await response.arrayBuffer())
    .toString()
    .split("\r\n");
  expect(header).toBe("\ufeffrank,name,score,time,player_id,session_id,standings,pending_rounds,note");
  expect(lines.slice(0, -1).map((line) => line.split(",", 2))).toEqual(
    players.map(({ name }, index) => [`${index + 1}`, name]),
  );
});

test("an export is of one moment, although entries move past it in both directions meanwhile", async () => {
  const { ledger, boards, tournaments } = server.services;
  const terms = { name: "Cup", game: GAME, rounds: 1, endsAt: server.clock.now() + HOUR };
  const { id } = await operatorOf(server).createTournament(terms);
  await play(server, await server.connect(), "fast");
  await server.db.deleteFrom("board_entries").where("board", "not like", "%all-time%").execute();
  const ids = Array.from({ length: BATCH_ROWS + 10 }, (_, index) => `player-${index}`);
  await server.db
    .insertInto("players")
    .values(ids.map((each) => ({ id: each, name: each, created_at: 0 })))
    .execute();
  const scores = (await server.db.selectFrom("board_entries").select("board").executeTakeFirstOrThrow())
    .board;

  for (const [board, pages] of [
    [scores, boards.stream(GAME)],
    [tournamentBoard(id), tournaments.allStandings(id)],
  ]) {
    const put = (entries: [string, number][]) =>
      ledger.transaction((tx) =>
        boards.table.set(
          tx,
          entries.map(([playerId, score]) => ({ board, playerId, score, at: 0 })),
        ),
      );
    await put(ids.map((each, index) => [each, 900_000 - index]));
    const exported = [];
    for await (const page of pages) {
      exported.push(...(Array.isArray(page) ? page : page.entries));
      await put([
        [ids[0], 800_000],
        [ids.at(-1), 999_999],
      ]);
    }
    expect(exported.slice(0, ids.length).map(({ rank, playerId }) => [rank, playerId])).toEqual(
      ids.map((each, index) => [index + 1, each]),
    );
  }
});
