import { expect, test } from "@jest/globals";
import { operatorOf } from "../admin/operator.ts";
import { DAY, GAME, HOUR, idsOf, idsOn, serve, server } from "../boards/scene.ts";

/** A tournament that has just ended, in which Bob's held round would beat Ann's. */
async function endedCup(options = {}) {
  await serve(undefined, options);
  await server.repeatOneDeal();
  const operator = operatorOf(server);
  const endsAt = server.clock.now() + HOUR;
  const { id } = await operator.createTournament({ name: "Cup", game: GAME, rounds: 1, endsAt });
  const [ann, bob] = [await server.connect({ name: "Ann" }), await server.connect({ name: "Bob" })];
  const round = { mode: "tournament", tournament: id };
  const anns = await server.play(ann, "slow", round);
  const bobs = await server.play(bob, "inhuman", round);
  await server.moveTo(endsAt);

  async function standings() {
    expect((await server.services.boards.recompute()).corrected).toBe(0);
    return ann.tournaments.standings(id);
  }
  /** Each line's name and last three cells. */
  async function csv() {
    const lines = (await (await operator.exportStandings(id)).text()).split("\r\n").slice(1, -1);
    return lines.map((line) => line.split(",")).map((cells) => [cells[1], ...cells.slice(-3)]);
  }
  return { id, operator, ann, bob, anns, bobs, standings, csv };
}

test("places are provisional for a day after the last round, and follow corrections until then", async () => {
  const { id, operator, ann, bob, anns, bobs, standings, csv } = await endedCup();
  expect(await standings()).toMatchObject({ status: "provisional", final: false, pendingRounds: 1 });
  expect(await csv()).toEqual([["Ann", "provisional", "1", ""]]);
  await expect(operator.amendTournament(id)).rejects.toMatchObject({ code: "tournament.not_final" });

  await operator.releaseResult(bobs.id);
  expect(idsOn(await standings())).toEqual(idsOf(bob, ann));
  await server.advance(DAY - 1);
  await operator.voidResult(anns.id);
  expect(idsOn(await standings())).toEqual(idsOf(bob));

  await server.advance(1);
  expect(await standings()).toMatchObject({ status: "finished", final: true, pendingRounds: 0 });
  expect(await csv()).toEqual([["Bob", "final", "0", ""]]);
  expect((await operator.amendTournament(id)).amendedAt).toBeNull();
});

test("after the review window a voided winner is marked, and only an operator's amendment moves them", async () => {
  const { id, operator, ann, bob, anns, bobs, standings, csv } = await endedCup({ tournamentReviewHours: 2 });
  await server.advance(2 * HOUR);
  await operator.voidResult(anns.id);
  await operator.releaseResult(bobs.id);
  expect(await standings()).toMatchObject({
    final: true,
    amendedAt: null,
    pendingRounds: 2,
    entries: [{ playerId: ann.player.id, rounds: [{ status: "void", score: anns.score }] }],
  });
  expect(await csv()).toEqual([["Ann", "final", "2", "round 1 is void but still counted"]]);
  expect((await bob.tournaments.get(id)).entry.rounds).toMatchObject([{ status: "accepted", score: null }]);

  const amendedAt = server.clock.now();
  expect(await operator.amendTournament(id)).toMatchObject({ amendedAt, pendingRounds: 0 });
  expect(await standings()).toMatchObject({ final: true, amendedAt, entries: [{ score: bobs.score }] });
  expect(await csv()).toEqual([["Bob", "amended", "0", ""]]);
  expect((await operator.audit()).entries).toContainEqual(
    expect.objectContaining({ action: "tournament.amend", details: { name: "Cup", rounds: 2 } }),
  );
});

test("a late void that is taken back leaves nothing to amend, and an amendment leaves a held round pending", async () => {
  const { id, operator, anns, standings } = await endedCup({ tournamentReviewHours: 0 });
  const final = await standings();
  await operator.voidResult(anns.id);
  await operator.releaseResult(anns.id);
  await operator.amendTournament(id);
  expect(await standings()).toEqual({ ...final, final: true, pendingRounds: 1 });
});
