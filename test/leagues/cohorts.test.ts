import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { Seating } from "../../server/competition/leagues/cohorts.ts";
import { keyOf, Periods } from "../../server/competition/leagues/periods.ts";
import { movementOf, rankCohort } from "../../server/competition/leagues/places.ts";
import { serve, server } from "../boards/scene.ts";

let seated = 0;

/** Seats players of these tiers, in order, in a period of the default league. Gives the tiers in each cohort. */
async function seat(tiers: readonly number[]) {
  const { core, ledger } = server.services;
  const league = { ...core.games.offer.leagues.get("weekly"), name: `league-${++seated}` };
  await ledger.transactionFor([], async (tx) => {
    const period = await new Periods(core).open(tx, league, server.clock.now(), server.clock.now());
    const seating = await Seating.begin(tx, period);
    const members = tiers.map((_, index) => ({ player_id: `player-${index}`, joined_at: index }));
    await tx.db
      .insertInto("league_members")
      .values(members.map((member) => ({ ...member, ...keyOf(period) })))
      .execute();
    for (const [index, tier] of tiers.entries()) await seating.join([`player-${index}`], tier);
  });
  const read = (table) => server.db.selectFrom(table).selectAll().where("league", "=", league.name);
  const members = await read("league_members").execute();
  return (await read("league_cohorts").orderBy("number").execute()).map(({ number, tier, vacancies }) => ({
    tier,
    vacancies,
    tiers: members.filter(({ cohort }) => cohort === number).map((member) => member.tier),
  }));
}

const times = (count: number, tier: number) => Array(count).fill(tier);
const sizes = (cohorts) => cohorts.map(({ tier, tiers }) => [tier, tiers.length]);

test("nobody starts a cohort alone, and a tier that few hold plays with the one below", async () => {
  await serve();
  expect(sizes(await seat(times(31, 0)))).toEqual([
    [0, 25],
    [0, 6],
  ]);
  expect(sizes(await seat(times(37, 0)))).toEqual([
    [0, 30],
    [0, 7],
  ]);
  expect(sizes(await seat([4, 2, 0, 1, 1, 0, 3, 0]))).toEqual([[0, 8]]);
  expect(sizes(await seat([...times(8, 1), 0]))).toEqual([[0, 9]]);
  expect(sizes(await seat([...times(8, 0), ...times(6, 1), 2]))).toEqual([
    [0, 8],
    [1, 7],
  ]);
});

test("in any order of joining, all have a seat, no cohort is too large, and a tier's own cohorts hold all of it", async () => {
  await serve();
  const arrivals = fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 40, maxLength: 110, size: "max" });
  await fc.assert(
    fc.asyncProperty(arrivals, async (tiers) => {
      const cohorts = await seat(tiers);
      expect(cohorts.flatMap((cohort) => cohort.tiers).sort()).toEqual(tiers.toSorted());
      const hosts = new Set(cohorts.map(({ tier }) => tier));
      for (const cohort of cohorts) {
        expect(cohort.vacancies).toBe(30 - cohort.tiers.length);
        expect(cohort.vacancies).toBeGreaterThanOrEqual(0);
        expect(
          cohort.tiers.filter((tier) => tier < cohort.tier || (tier > cohort.tier && hosts.has(tier))),
        ).toEqual([]);
        expect(cohort.tiers.length).toBeGreaterThanOrEqual(6);
      }
    }),
    { seed: 21, numRuns: 12 },
  );
});

test.each([
  [30, 7, 5],
  [12, 3, 2],
  [6, 2, 1],
  [2, 1, 0],
])("of %i players, %i go up and %i down", async (count, up, down) => {
  await serve();
  const members = Array.from({ length: count }, (_, index) => {
    return { player_id: `p${index}`, cohort: 1, tier: 2, points: 1 + index, points_at: 0, next_tier: null };
  });
  const terms = server.services.core.games.offer.leagues.get("weekly");
  expect(rankCohort(terms, members).map(movementOf)).toEqual([
    ...Array(up).fill("up"),
    ...Array(count - up - down).fill("stay"),
    ...Array(down).fill("down"),
  ]);
});
