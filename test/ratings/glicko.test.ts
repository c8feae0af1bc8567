import { expect, test } from "@jest/globals";
import { orderRecovered } from "../../bench/pairing.ts";
import { verdictOf } from "../../server/competition/ratings/duel.ts";
import {
  afterIdling,
  idleMsUntilProvisional,
  isProvisional,
  rate,
} from "../../server/competition/ratings/glicko.ts";

const DAY = 86_400_000;
const regular = { rating: 1700, deviation: 60, volatility: 0.06 };

test('the worked example of Glickman\'s "Example of the Glicko-2 system" comes out as printed', () => {
  const after = rate({ rating: 1500, deviation: 200, volatility: 0.06 }, [
    { opponent: { rating: 1400, deviation: 30 }, points: 1 },
    { opponent: { rating: 1550, deviation: 100 }, points: 0 },
    { opponent: { rating: 1700, deviation: 300 }, points: 0 },
  ]);
  // The paper rounds its intermediate values to four places.
  expect(after.rating).toBeCloseTo(1464.06, 1);
  expect(after.deviation).toBeCloseTo(151.52, 2);
  expect(Math.floor(after.volatility * 1e5)).toBe(5999);
});

test("idleness makes a rating provisional again, and never more doubtful than a newcomer's", () => {
  const idleMs = idleMsUntilProvisional(regular);
  expect(Math.round(idleMs / DAY)).toBe(78);
  expect(isProvisional(afterIdling(regular, idleMs - 1000))).toBe(false);
  expect(isProvisional(afterIdling(regular, idleMs + 1000))).toBe(true);
  expect(afterIdling(regular, 5000 * DAY)).toEqual({ ...regular, deviation: 350 });
  expect(afterIdling(regular, -DAY)).toEqual(regular);
});

test.each([
  ["accepted", "held", 1, "rated"],
  ["accepted", "void", 1, "rated"],
  ["held", "accepted", 1, "held"],
  ["held", "held", 1, "held"],
  ["void", "accepted", 1, "annulled"],
  ["accepted", "accepted", 0, "rated"],
  ["held", "accepted", 0, "held"],
  ["held", "held", 0, "held"],
  ["held", "void", 0, "annulled"],
  ["void", "accepted", 0, "annulled"],
] as const)("%s against %s, ahead by %d, is %s", (leader, other, lead, verdict) => {
  const [a, b] = [
    { score: 100 + lead, status: leader },
    { score: 100, status: other },
  ];
  expect([verdictOf(a, b), verdictOf(b, a)]).toEqual([verdict, verdict]);
});

test("ratings recover the order of simulated players of known strength", () => {
  const [early, late] = orderRecovered(200, [5, 100]);
  expect(late.correlation).toBeGreaterThan(0.95);
  expect(late.correlation).toBeGreaterThan(early.correlation);
  expect([early.provisional, late.provisional]).toEqual([1, 0]);
});
