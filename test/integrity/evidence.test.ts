import { describe, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { Chance } from "../../bench/players/chance.ts";
import { UNDO } from "../../bench/players/deals.ts";
import { endingOf } from "../../bench/players/ending.ts";
import { personWithHabits } from "../../bench/players/habits.ts";
import { BAD, WIRED } from "../../bench/players/networks.ts";
import { person } from "../../bench/players/people.ts";
import { isBadCompany } from "../../server/fair-play/evidence/newcomers.ts";
import { BUILT_IN_NORMS, learn } from "../../server/fair-play/evidence/norms.ts";
import { readingOf } from "../../server/fair-play/evidence/reading.ts";
import { withGame } from "../../server/fair-play/evidence/record.ts";
import { explain, judge } from "../../server/fair-play/evidence/verdict.ts";
import { voteOf } from "../../server/fair-play/evidence/vote.ts";
import { layOut } from "../../shared/session/deal.ts";
import { dealOf, timed, uneven } from "./games.ts";

const [ballSort, pickAndMatch, klondike, freeCell] = await Promise.all(
  ["ball-sort", "pick-and-match", "klondike", "freecell"].map(dealOf),
);
const chance = new Chance("evidence in the tests");
const times = (count: number, make) => Array.from({ length: count }, (_, index) => make(index));

/** The verdict after these games, each judged in turn. */
function after(games, norms = BUILT_IN_NORMS, record = []) {
  return games.reduce((verdict, game) => judge(withGame(verdict.wins, readingOf(game)), norms), {
    wins: record,
  });
}
const statesAfter = (...given) => after(...given).wins.map(({ state }) => state);

const roundabout = ballSort.sighted.find(({ won, moves }) => won && moves.length === ballSort.par! + 3);
const glib = (ms = 500) => timed(ballSort, (index) => (ms * uneven(index)) / 1000);
/** Looks first, taps repeats quickly, stops to think now and then, and speeds up towards the end. */
const human = (ms: number, line = roundabout) =>
  timed(
    ballSort,
    (index, count) =>
      index === 0
        ? 2500
        : line.moves[index].repeats
          ? 170
          : ms * (index % 6 === 3 ? 1.7 : 0.85) * (1.4 - index / count),
    line,
  );
const crowd = (count: number, paceMs: number, best: number, length = 0) =>
  times(count, (index) => ({
    paceMs,
    length,
    lengthSpread: 0.1,
    batches: false,
    good: best + index - 50,
    best: best + index,
    wins: 30,
  }));
/** Some games of one simulated player, on one deal. */
const career = (deal, play, count: number) =>
  times(count, (number) => endingOf(String(number), deal, play(deal)));

describe("strong evidence holds", () => {
  test("a win at par, at 300 ms a move with no first look, on the first game", () => {
    const verdict = after([glib(300)]);
    expect(verdict.wins[0].state).toBe("unlikely_play");
    expect(explain(verdict)).toMatch(
      /^A win with \d+ ms a decision, .*a line at par.*: the odds against that are over [\d,]+ to 1/,
    );
  });

  test("three wins at par at 500 ms, and eight at a second a move, earlier ones too", () => {
    expect(statesAfter(times(3, () => glib()))).toEqual(times(3, () => "unlikely_play"));
    expect(statesAfter([glib(1000)])).toEqual(["accepted"]);
    expect(after(times(5, () => glib(1000))).suspect).toHaveLength(5);
    expect(statesAfter(times(8, () => glib(1000)))).toEqual(times(8, () => "unlikely_play"));
  });

  test("a new account's first win at par with no look, on a server that knows nobody, though a regular's stands", () => {
    const verdict = after([glib(600)]);
    expect(verdict.wins[0].state).toBe("unproven_outlier");
    expect(explain(verdict, verdict.wins[0])).toMatch(/a line at par.* This new account has no accepted win/);
    expect(statesAfter([human(700), glib(600)])).toEqual(["accepted", "accepted"]);
  });

  test("batches at an expert's pace, once the server knows that its players send none", () => {
    const games = times(12, () => timed(ballSort, (index) => (index % 8 === 0 ? 4000 : 0), roundabout));
    const singly = crowd(200, 610, 17_000);
    const batching = singly.map((vote) => ({ ...vote, batches: true }));
    expect(
      [learn(singly), learn(batching), BUILT_IN_NORMS].map((norms) =>
        statesAfter(games, norms).includes("unlikely_play"),
      ),
    ).toEqual([true, false, false]);
  });

  test("a script that pads with undos, or sends only batches", () => {
    const [first, ...rest] = ballSort.solved.moves;
    const padded = () =>
      timed(ballSort, (index) => 0.45 * uneven(index), { won: true, moves: [first, UNDO, first, ...rest] });
    const batched = () => timed(ballSort, (index) => (index % 7 === 0 ? 2300 : 0));
    for (const script of [padded, batched]) expect(statesAfter(times(4, script))).not.toContain("accepted");
  });

  test("strong wins whose waits ignore what is revealed", () => {
    expect(statesAfter(times(8, () => timed(klondike, () => chance.around(380, 0.5))))).toContain(
      "unlikely_play",
    );
  });

  test("batches that use pieces before they can be seen, unlike batches that end at each reveal", () => {
    const { moves } = klondike.solved;
    const blind = timed(klondike, (index) => (index % 8 === 0 ? 3000 : 0));
    const sighted = timed(klondike, (index) => (index === 0 || moves[index - 1].reveals ? 700 : 0));
    expect([readingOf(blind).foreseen > 4, readingOf(sighted).foreseen]).toEqual([true, 0]);
    expect(
      statesAfter(times(6, (game) => ({ ...blind, row: { ...blind.row, id: `blind-${game}` } }))),
    ).toContain("unlikely_play");
  });

  test("later in a long and clean career, but not once the player is held", () => {
    const [win] = withGame([], readingOf(glib(700)));
    const barAt = (number: number, state = "accepted") =>
      judge([{ ...win, number, state }], BUILT_IN_NORMS).bar;
    expect(
      [barAt(10), barAt(100), barAt(1000, "unlikely_play")].map((bar) => Math.round(10 * (bar - barAt(1)))),
    ).toEqual([0, 10, 0]);
    expect(after(times(40, () => human(900))).wins.at(-1).number).toBe(40);
  });

  test("sooner, the higher the result would stand", () => {
    const games = [human(700), glib(), glib()];
    const { score } = games[1].row;
    const [top, foot] = [score - 1000, score + 1].map((best) => after(games, learn(crowd(200, 580, best))));
    expect([top.wins[1].state, foot.wins[1].state]).toEqual(["unlikely_play", "accepted"]);
    expect(foot.suspect).toHaveLength(2);
  });
});

describe("habits", () => {
  /** Looks first, and keeps to a pace that the expert matches, so that no one win is any evidence. */
  const timer = () => timed(freeCell, (index) => (index === 0 ? 4000 : chance.around(520, 0.5)));
  const usualLine = Math.log(1.25 * readingOf(timer()).moves);
  const norms = learn(crowd(30, 900, 15_000, usualLine));

  test("hold a timer that plays short lines, once a server knows 30 players, though no win of it weighs much", () => {
    const verdict = after(times(10, timer), norms);
    expect(Math.max(...verdict.wins.slice(1).map(({ weight }) => weight))).toBeLessThan(1);
    expect(verdict.wins.map(({ state }) => state)).toEqual(times(10, () => "unlikely_play"));
    expect(explain(verdict)).toMatch(/^10 wins with lines that are shorter .* play as good as the very best/);
  });

  test("hold nobody whose play is ordinary, whatever their habits", () => {
    const slow = () => timed(freeCell, () => chance.around(3000, 0.5));
    for (const each of [BUILT_IN_NORMS, learn(crowd(200, 900, 17_000))])
      expect(statesAfter(times(30, slow), each)).toEqual(times(30, () => "accepted"));
  });

  test("hold a solver's lines that are copied with a person's timing", () => {
    const hands = person(0.95, WIRED, chance);
    const copied = career(freeCell, (deal) => hands({ ...deal, sighted: [deal.solved] }), 10);
    const amongPeople = learn(crowd(200, 900, 15_000, usualLine));
    const amongEquals = learn(crowd(200, 900, 15_000, usualLine - 0.25));
    expect([amongPeople, amongEquals].map((each) => statesAfter(copied, each).at(-1))).toEqual([
      "unlikely_play",
      "accepted",
    ]);
  });

  test("are not washed out by sloppy games, nor by more of the same", () => {
    const { wins } = after(times(10, timer), norms);
    const sloppy = career(freeCell, person(0, WIRED, chance), 70);
    const later = after([...times(5, timer), ...sloppy], norms, wins).wins;
    expect(later.filter(({ state }) => state === "lifted")).toEqual([]);
    expect(later.filter(({ state }) => state === "unlikely_play").length).toBeGreaterThanOrEqual(10);
  });
});

test("in bad company a leading win is held, until five others near its level look like a person's", () => {
  const norms = learn(crowd(200, 900, 17_000));
  const record = times(6, () => human(800))
    .map(readingOf)
    .reduce((wins, game) => withGame(wins, game), []);
  const first = judge(record.slice(0, 2), norms, true).wins;
  const states = [4, 6].map(
    (count) => judge([...first, ...record.slice(2, count)], norms, true).wins[0].state,
  );
  expect(states).toEqual(["unproven_outlier", "lifted"]);
  expect(judge([...first, ...record.slice(2, 4)], norms).wins[0].state).toBe("lifted");
});

test("an address is bad company only if too many of its new accounts are remarkable", () => {
  const counts = [
    [0, 0],
    [3, 3],
    [4, 4],
    [30, 8],
    [30, 13],
    [100, 20],
    [100, 30],
  ];
  expect(counts.filter(([accounts, remarkable]) => isBadCompany({ accounts, remarkable }))).toEqual([
    [4, 4],
    [30, 13],
    [100, 30],
  ]);
});

describe("no evidence", () => {
  test("is a client that sends cards home by itself", () => {
    const { moves } = freeCell.solved;
    const isHome = (index: number) => freeCell.game.isRoutine(moves[index].action);
    const homeAt = (ms: number) =>
      timed(freeCell, (index) => (index === 0 ? 3000 : isHome(index) ? ms : 520));
    const unknown = { ...homeAt(20), game: { ...freeCell.game, isRoutine: undefined } };
    const home = [...moves.keys()].filter(
      (index) => index > 0 && isHome(index) && !moves[index].repeats,
    ).length;
    expect(home).toBeGreaterThan(3);
    expect(readingOf(homeAt(520)).decisions - readingOf(homeAt(20)).decisions).toBeGreaterThanOrEqual(home);
    expect([homeAt(20), unknown].map((game) => after([game]).wins[0].signs.pace > 0.05)).toEqual([
      false,
      true,
    ]);
  });

  test("is an expert whose waits never follow the position", () => {
    const steady = () => {
      const mood = chance.around(1, 0.15);
      return timed(pickAndMatch, (index) =>
        index === 0 ? 3000 : mood * (chance.around(350, 0.2) + chance.around(220, 0.9)),
      );
    };
    expect(statesAfter(times(30, steady))).toEqual(times(30, () => "accepted"));
  });

  test("is a backlog at a person's pace, or a stack sent for one tap", () => {
    const backlog = () => timed(ballSort, (index) => (index === 0 ? 25_000 : 1), roundabout);
    const stacks = () =>
      timed(
        ballSort,
        (index) => (index === 0 ? 3000 : roundabout.moves[index].repeats ? 0 : uneven(index)),
        roundabout,
      );
    for (const player of [backlog, stacks]) expect(after(times(30, player)).suspect).toEqual([]);
  });

  test("is the shortness or the score of a game with a booster", () => {
    const norms = learn(crowd(200, 900, 15_000, Math.log(100)));
    const plain = timed(klondike, (index) => (index === 0 ? 3000 : uneven(index)));
    const verdictOn = (aided: boolean) =>
      judge(withGame([], { ...readingOf(plain), decisions: 60, moves: 60, aided }), norms).wins[0];
    expect(verdictOn(false)).toMatchObject({ state: "unproven_outlier", signs: { efficiency: 1 } });
    expect(verdictOn(true)).toMatchObject({ state: "accepted", signs: { efficiency: 0 } });
  });

  test.each([ballSort, pickAndMatch, klondike])(
    "are simulated people on a bad network in $game.name",
    (deal) => {
      for (const model of [person, personWithHabits])
        for (const skill of [0, 0.5, 0.8])
          expect(after(career(deal, model(skill, BAD, chance), 15)).suspect).toEqual([]);
    },
  );
});

describe("a hold", () => {
  const held = after(times(3, () => glib())).wins;

  test("is lifted by later wins near its level that look like a person's, and stays lifted", () => {
    const { wins } = after(
      times(15, (game) => human(450 + 60 * (game % 4))),
      BUILT_IN_NORMS,
      held,
    );
    expect(wins.map(({ state }) => state)).toEqual([
      ...times(3, () => "lifted"),
      ...times(15, () => "accepted"),
    ]);
    const later = statesAfter(
      times(40, (game) => human(1200 + 200 * (game % 4))),
      BUILT_IN_NORMS,
      wins,
    );
    expect(later).not.toContain("unlikely_play");
  });

  test("is never lifted by sloppy games, however many", () =>
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1200, max: 6000 }), { maxLength: 45, size: "max" }), (paces) => {
        const states = statesAfter(
          paces.map((ms) => human(ms)),
          BUILT_IN_NORMS,
          held,
        );
        expect(states.slice(0, 3)).toEqual(times(3, () => "unlikely_play"));
      }),
      { seed: 1, numRuns: 15 },
    ));

  test("that an operator has released is not imposed again, nor on more of the same", () => {
    const cleared = held.map((win) => ({ ...win, state: "cleared" }));
    expect(
      statesAfter(
        times(5, () => glib()),
        BUILT_IN_NORMS,
        cleared,
      ),
    ).not.toContain("unlikely_play");
    expect(statesAfter([glib(230)], BUILT_IN_NORMS, cleared)).toEqual([
      "cleared",
      "cleared",
      "cleared",
      "unlikely_play",
    ]);
  });
});

describe("a long record", () => {
  test("does not take a player's best wins of all time for a run", () => {
    const usual = () => times(31, () => human(900));
    const games = times(3, () => [...usual(), glib(600)]).flat();
    expect(after([...games, ...usual()]).wins.filter(({ state }) => state !== "accepted")).toEqual([]);
  });

  test("keeps an operator's release, however many better wins follow", () => {
    const released = after([glib(1000)]).wins.map((win) => ({ ...win, state: "cleared" }));
    const states = statesAfter(
      times(45, () => glib(900)),
      BUILT_IN_NORMS,
      released,
    );
    expect(new Set(states)).toEqual(new Set(["cleared", "accepted"]));
  });

  test("brings a lifted hold back only when a new win adds to the evidence", () => {
    const [first, ...rest] = after(times(3, () => glib())).wins;
    const record = [{ ...first, state: "lifted" }, ...rest];
    expect([human(900), glib()].map((game) => statesAfter([game], BUILT_IN_NORMS, record)[0])).toEqual([
      "lifted",
      "unlikely_play",
    ]);
  });
});

test("a win that an operator has voided speaks for no other", () => {
  const [outlier, ...others] = [glib(600), human(600), human(650)].map(readingOf);
  const statesBeside = (state) => {
    const beside = others.map((win) => ({ ...win, state }));
    return [
      judge([...beside, { ...outlier, state: "accepted" }], BUILT_IN_NORMS).wins.at(-1).state,
      judge([{ ...outlier, state: "unproven_outlier" }, ...beside], BUILT_IN_NORMS).wins[0].state,
    ];
  };
  expect(statesBeside("accepted")).toEqual(["accepted", "lifted"]);
  expect(statesBeside("voided")).toEqual(["unproven_outlier", "unproven_outlier"]);
});

test("an outlier is held for a new account until it is borne out, and stands for a known one", () => {
  const norms = learn(crowd(200, 900, 17_000));
  const outlier = () => timed(ballSort, (index) => (index === 0 ? 2500 : 0.7 * uneven(index)), roundabout);
  const usual = (count: number) => times(count, () => human(900));
  expect(statesAfter([outlier()], norms)).toEqual(["unproven_outlier"]);
  expect(statesAfter([outlier(), ...usual(2)], norms)[0]).toBe("lifted");
  expect(statesAfter([...times(4, () => human(4000)), outlier()], norms).at(-1)).toBe("accepted");
});

test("a sudden leap from a player's own form counts against it", () => {
  const weightAfter = (ms: number) => after([...times(5, () => human(ms)), human(500)]).wins[5].weight;
  expect(weightAfter(3000)).toBeGreaterThan(weightAfter(550) + 0.5);
});

describe("learning", () => {
  test("follows the people, but no crowd moves the expert by more than 15%", () => {
    expect([learn(crowd(99, 500, 0)).decisionMs, learn(crowd(100, 500, 0)).decisionMs]).toEqual([520, 442]);
    expect([50, 5000].map((paceMs) => learn(crowd(10_000, paceMs, 0)).decisionMs)).toEqual([442, 598]);
  });

  test("is not moved by a few quick scripts that pass for people", () => {
    const people = crowd(950, 850, 0);
    expect(learn([...people, ...crowd(50, 450, 0)]).decisionMs).toBe(learn(people).decisionMs);
  });

  test("hears only known players who are above suspicion", () => {
    const accepted = (games) => games.map(readingOf).reduce((record, game) => withGame(record, game), []);
    const votes = [times(9, () => human(900)), times(10, () => glib(700)), times(10, () => human(900))];
    expect(votes.map((games) => voteOf(accepted(games)) !== null)).toEqual([false, false, true]);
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

  test("staking the game on hidden pieces again and again is evidence, and the same moves on visible pieces are not", () => {
    expect(explain(after([clearing((row, copy) => ({ row, col: 0, layer: 2 - copy }))]))).toMatch(
      /saved by the piece/,
    );
    expect(
      after([clearing((row, copy) => ({ row, col: copy / 2, layer: 2 - copy }))]).wins[0].signs.luck,
    ).toBeLessThan(0.2);
  });
});
