import { describe, expect, test } from "@jest/globals";
import { deliberateLosing, winTrading } from "../../server/fair-play/duel-checks.ts";
import { dailyScouting, scoutsBefore } from "../../server/fair-play/scouting.ts";

const times = (count: number, make) => Array.from({ length: count }, (_, index) => make(index));

describe("duels", () => {
  /** One word a duel: the opponent's letter, then `<` if the player threw it or `>` if the opponent did. */
  const duels = (text: string) =>
    text.split(" ").map(([playerId, mark], index) => ({
      own: { sessionId: `own-${index}`, playerId: "me", thrown: mark === "<" },
      other: { sessionId: `other-${index}`, playerId, thrown: mark === ">" },
    }));

  test("giving up most of the latest duels is deliberate losing", () => {
    expect(deliberateLosing(duels("a< b< c d< e< f g< h< i j"))?.sessionIds).toHaveLength(6);
    expect(deliberateLosing(duels("a< b< c d< e< f g< h i j k< l<"))).toBeNull();
  });

  test("a pair is trading wins if most of their duels are thrown, by either, and not for meeting often", () => {
    expect(winTrading(duels("a< a> b a< a> a<"), "a")?.kind).toBe("win_trading");
    expect(winTrading(duels("a< b< c< d< e<"), "a")).toBeNull();
    expect(winTrading(duels("a a a a a a a< a> a< a> a<"), "a")).toBeNull();
  });
});

describe("the daily", () => {
  const visit = (startedAt: number, leftAt: number, changes = {}) => ({
    sessionId: `at-${startedAt}`,
    startedAt,
    leftAt,
    score: 100,
    throwaway: true,
    ...changes,
  });
  const winner = visit(100, 110, { score: 9000, throwaway: false });
  const inTurn = (changes = {}) => [10, 20, 30].map((start) => visit(start, start + 5, changes));

  const scouting = (others, leads = false) => dailyScouting(winner, scoutsBefore(winner, others), leads);

  test("one scout is enough against a result that leads the day", () => {
    expect([scouting(inTurn().slice(2), true)?.kind, scouting([], true)]).toEqual(["scouted_daily", null]);
  });

  test("three new accounts in turn before a better result are scouts", () => {
    expect(scouting(inTurn())?.sessionIds).toEqual(["at-100", "at-10", "at-20", "at-30"]);
  });

  test.each([
    ["a class that plays side by side", times(30, (pupil) => visit(pupil, pupil + 40))],
    ["three stragglers after a class", [...times(5, (pupil) => visit(pupil, 8)), ...inTurn()]],
    ["a household that plays other games too", inTurn({ throwaway: false })],
    ["neighbours who did better", inTurn({ score: 9500 })],
    ["two neighbours", inTurn().slice(1)],
    ["those who came later", [200, 210, 220].map((start) => visit(start, start + 5))],
  ])("no scouting is seen in %s", (_, others) => expect(scouting(others)).toBeNull());
});
