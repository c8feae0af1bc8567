import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import * as fc from "fast-check";
import { asOperator, correct, DAY, GAME, HOUR, moveTo, play, startAt } from "../boards/still-server.ts";
import { resign } from "../harness/play.ts";
import type { TestServer } from "../harness/server.ts";
import { copyResult } from "./copies.ts";

/** More than a page, a portion, and the fewest whose count is stored. */
const GAMES = 300;

let server: TestServer;
let client;
/** The earliest first, with every tenth lost. */
let games;
beforeEach(async () => {
  server = await startAt("2030-05-15T12:00Z");
  client = await server.connect();
  const { id } = await play(server, client, "resign");
  games = await copyResult(
    server,
    id,
    Array.from({ length: GAMES }, (_, n) => {
      const time = server.clock.now() - (GAMES - n) * 5 * HOUR;
      return {
        started_at: time,
        finished_at: time,
        score: 5000 + ((n * 37) % 101),
        outcome: n % 10 ? "won" : "lost",
      };
    }),
  );
  await server.services.boards.recompute();
});
afterEach(() => server.stop());

const tally = async () => (await client.account.statistics())[0].ranked;
const entries = () => server.db.selectFrom("board_entries").selectAll().orderBy("board").execute();

test("voiding any results together leaves the boards as a recomputation would", async () => {
  const { ledger, settlement, boards } = server.services;
  const portions = await fc.sample(fc.shuffledSubarray(games, { minLength: 1, maxLength: 90 }), {
    seed: 8,
    numRuns: 6,
  });
  const before = await entries();
  for (const portion of portions) {
    await ledger.transaction((tx) =>
      settlement.voidTogether(
        tx,
        portion.map(({ id }) => id),
      ),
    );
    expect((await boards.recompute()).corrected).toBe(0);
  }
  expect(await entries()).not.toEqual(before);
  const { body } = await asOperator(server, "POST", `/players/${client.player.id}/void-results`);
  expect(body.voided).toBe(GAMES + 1 - new Set(portions.flat()).size);
  expect(await entries()).toEqual([]);
  expect((await client.leaderboard(GAME)).total).toBe(0);
});

test("a recomputation does not bring back a result that is voided while it reads", async () => {
  const { boards } = server.services;
  const { sessionId: best } = await client.rank(GAME);
  let interruptions = 1;
  boards.derive({
    prefix: "interruption/",
    async *entriesOf() {
      if (interruptions-- > 0) await correct(server, best, "void");
      yield [];
    },
  });
  expect((await boards.recompute()).corrected).toBe(0);
  expect((await entries()).map(({ session_id }) => session_id)).not.toContain(best);
});

test("a recomputation reads again only the player whose results change meanwhile", async () => {
  const { boards } = server.services;
  const active = await server.connect();
  const { id } = await play(server, active, "fast");
  let reads = 0;
  boards.derive({
    prefix: "interruption/",
    async *entriesOf(db, { after, last }) {
      const players = await db
        .selectFrom("players")
        .select("id")
        .where("id", ">", after)
        .where("id", "<=", last)
        .execute();
      // Reading a long history takes long enough for another player's result to change.
      if (players.some((player) => player.id === client.player.id) && ++reads < 4)
        await correct(server, id, reads % 2 ? "void" : "accepted");
      yield [];
    },
  });
  await server.db
    .updateTable("board_entries")
    .set({ session_id: "wrong" })
    .where("player_id", "=", active.player.id)
    .execute();
  await boards.recompute();
  expect(reads).toBe(1);
  expect(new Set((await entries()).map(({ player_id }) => player_id))).toEqual(new Set([client.player.id]));
});

test("results can be voided together after a schedule has changed, before the boards are recomputed", async () => {
  const other = await server.connect();
  await moveTo(server, "2030-07-15T12:00Z");
  await play(server, other, "resign");
  await moveTo(server, "2030-08-15T12:00Z");
  await play(server, other, "fast");
  // July's board now has the key of the quarter's, on which August's result stands.
  await server.restart(0, { seasonSchedule: "0 0 1 * *" });
  const { body } = await asOperator(server, "POST", `/players/${other.player.id}/void-results`);
  expect(body).toEqual({ voided: 2 });
  expect((await entries()).map(({ player_id }) => player_id)).not.toContain(other.player.id);
});

test("statistics carry on from a stored count, and follow later games and corrections", async () => {
  expect(await tally()).toMatchObject({ played: GAMES + 1, won: 270, bestStreak: 9, bestScore: 5100 });
  // What has been counted is not read again.
  await server.db.deleteFrom("sessions").where("id", "=", games[0].id).execute();
  await server.advance(HOUR);
  await play(server, client, "fast");
  await server.advance(DAY);
  expect(await tally()).toMatchObject({ played: GAMES + 2, won: 271, streak: 1, bestStreak: 9 });
  await correct(server, games[10].id, "void");
  expect(await tally()).toMatchObject({ played: GAMES, won: 271, bestStreak: 18 });
});

test("a stored count misses neither a session that was still open nor a correction made while counting", async () => {
  const open = await client.play(GAME, { mode: "ranked" });
  await server.db
    .updateTable("sessions")
    .set({ started_at: games[200].started_at + 1 })
    .where("id", "=", open.id)
    .execute();
  expect((await tally()).played).toBe(GAMES + 1);
  await resign(open);
  expect((await tally()).played).toBe(GAMES + 2);

  await correct(server, games[0].id, "void");
  const { ledger } = server.services;
  jest.spyOn(ledger, "transactionFor").mockImplementationOnce(async (keys, work) => {
    await correct(server, games[1].id, "void");
    return ledger.transactionFor(keys, work);
  });
  await tally();
  expect((await tally()).played).toBe(GAMES);
});

test("detection gets past any number of corrections", async () => {
  const { ledger, settlement } = server.services;
  await server.advance(0);
  await ledger.transaction((tx) =>
    settlement.voidTogether(
      tx,
      games.map(({ id }) => id),
    ),
  );
  const examined = async () =>
    (await server.db.selectFrom("examined").select("entry").executeTakeFirst()).entry;
  await server.advance(0);
  expect(await examined()).toBe(1 + GAMES);
  await play(server, client, "fast");
  await server.advance(0);
  const { wins } = await server.db.selectFrom("dossiers").select("wins").executeTakeFirst();
  expect([await examined(), JSON.parse(wins).length]).toEqual([2 + GAMES, 1]);
});
