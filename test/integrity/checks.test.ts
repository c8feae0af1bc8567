import { describe, expect, test } from "@jest/globals";
import { Chance } from "../../bench/players/chance.ts";
import { endingOf } from "../../bench/players/ending.ts";
import { BAD } from "../../bench/players/networks.ts";
import { person } from "../../bench/players/people.ts";
import { deliberateLosing, winTrading } from "../../server/fair-play/duel-checks.ts";
import { checkPlay, withGame } from "../../server/fair-play/play-checks.ts";
import { dailyScouting } from "../../server/fair-play/scouting.ts";
import { mustHold } from "../../server/fair-play/screen.ts";
import { traitsOf } from "../../server/fair-play/traits.ts";
import { layOut } from "../../shared/session/deal.ts";
import { dealOf, timed, uneven } from "./games.ts";

const [ballSort, pickAndMatch, klondike] = await Promise.all(
  ["ball-sort", "pick-and-match", "klondike"].map(dealOf),
);

/** The kinds of finding after these games, the oldest first. */
const kindsAfter = (games) => checkPlay(games.map(traitsOf).reduce(withGame, [])).map(({ kind }) => kind);
const times = (count: number, make) => Array.from({ length: count }, (_, index) => make(index));
const thoughtful = (index: number) => (index % 10 === 0 ? 6000 : uneven(index));

describe("rhythm", () => {
  test("one game at an even beat is flagged, and an uneven one is not", () => {
    expect(kindsAfter([timed(klondike, (index) => 400 + (index % 3) * 5)])).toEqual(["even_rhythm"]);
    expect(kindsAfter([timed(klondike, uneven)])).toEqual([]);
  });

  test("random waits are flagged once hundreds of moves have had no pause", () => {
    expect(kindsAfter(times(7, () => timed(pickAndMatch, uneven)))).toEqual([]);
    expect(kindsAfter(times(8, () => timed(pickAndMatch, uneven)))).toEqual(["even_rhythm"]);
    expect(kindsAfter(times(8, () => timed(pickAndMatch, thoughtful)))).toEqual([]);
  });

  test("a whole win in one burst is flagged only when it keeps happening", () => {
    const bursts = (count) => times(count, () => timed(ballSort, (index) => (index === 0 ? 20_000 : 2)));
    expect([kindsAfter(bursts(4)), kindsAfter(bursts(5))]).toEqual([[], ["even_rhythm"]]);
  });

  test("actions that a network delivers in bunches, however regularly, are no evidence", () => {
    const bunched = times(10, () => timed(pickAndMatch, (index) => (index % 3 === 0 ? 2000 : 1)));
    expect(kindsAfter(bunched)).toEqual([]);
  });
});

describe("shortest lines", () => {
  const roundabout = ballSort.sighted.find(({ won, moves }) => won && moves.length > ballSort.par!);

  test("four with no pause to think are flagged, and four after a pause are not", () => {
    expect(kindsAfter(times(3, () => timed(ballSort, uneven)))).toEqual([]);
    expect(kindsAfter(times(4, () => timed(ballSort, uneven)))).toEqual(["no_thought"]);
    expect(kindsAfter(times(4, () => timed(ballSort, thoughtful)))).toEqual([]);
    expect(kindsAfter(times(4, () => timed(ballSort, uneven, roundabout)))).toEqual([]);
  });

  test("par in every one of ten games is flagged, and par in two of three is not", () => {
    expect(kindsAfter(times(9, () => timed(ballSort, thoughtful)))).toEqual([]);
    expect(kindsAfter(times(10, () => timed(ballSort, thoughtful)))).toEqual(["par_too_often"]);
    expect(
      kindsAfter(times(30, (game) => timed(ballSort, thoughtful, game % 3 ? undefined : roundabout))),
    ).toEqual([]);
  });
});

describe("luck", () => {
  /** Five triples, and a tray of three: the third pick of each must match, or the game is lost. */
  function clearing(place: (kind: number, copy: number) => { row: number; col: number; layer: number }) {
    const items = ["red", "blue", "green", "yellow", "purple"].flatMap((color, kind) =>
      [0, 1, 2].map((copy) => ({ color, shape: "circle", ...place(kind, copy) })),
    );
    const source = { level: { name: "stacks", rows: 5, cols: 5, items, levelTime: 0, trayCapacity: 3 } };
    const { game } = pickAndMatch;
    const dealt = layOut(game, source).items;
    const log = items.map(({ row, col, layer }, index) => ({
      action: {
        type: "pickItem",
        itemId: dealt.find((it) => it.row === row && it.col === col && it.layer === layer).id,
      },
      at: 1000 * index + uneven(index),
    }));
    const ended = endingOf("stacks", { game, source, par: null }, log);
    expect(ended.row.outcome).toBe("won");
    return ended;
  }

  test("staking the game on hidden pieces again and again is flagged, and the same moves on visible pieces are not", () => {
    expect(kindsAfter([clearing((row, copy) => ({ row, col: 0, layer: 2 - copy }))])).toEqual(["too_lucky"]);
    expect(kindsAfter([clearing((row, copy) => ({ row, col: copy / 2, layer: 2 - copy }))])).toEqual([]);
  });

  test("thirty wins in a row are flagged only where pieces are hidden", () => {
    const wins = (deal, count, line?) => kindsAfter(times(count, () => timed(deal, thoughtful, line)));
    expect(wins(klondike, 29)).toEqual([]);
    expect(wins(klondike, 30)).toEqual(["too_lucky"]);
    expect(wins(ballSort, 30)).not.toContain("too_lucky");
  });
});

test.each([ballSort, pickAndMatch, klondike])(
  "simulated people on a bad network pass in $game.name",
  (deal) => {
    const chance = new Chance("people of the tests");
    for (const skill of [0, 0.5, 0.9]) {
      const play = person(skill, BAD, chance);
      const games = times(15, (number) => endingOf(String(number), deal, play(deal)));
      expect(games.filter(mustHold)).toHaveLength(0);
      expect(kindsAfter(games)).toEqual([]);
    }
  },
);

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

  test("three new accounts in turn before a better result are scouts", () => {
    expect(dailyScouting(winner, inTurn())?.sessionIds).toEqual(["at-100", "at-10", "at-20", "at-30"]);
  });

  test.each([
    ["a class that plays side by side", times(30, (pupil) => visit(pupil, pupil + 40))],
    ["three stragglers after a class", [...times(5, (pupil) => visit(pupil, 8)), ...inTurn()]],
    ["a household that plays other games too", inTurn({ throwaway: false })],
    ["neighbours who did better", inTurn({ score: 9500 })],
    ["two neighbours", inTurn().slice(1)],
    ["those who came later", [200, 210, 220].map((start) => visit(start, start + 5))],
  ])("no scouting is seen in %s", (_, others) => expect(dailyScouting(winner, others)).toBeNull());
});
