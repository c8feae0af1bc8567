import { describe, expect, test } from "@jest/globals";
import { viewOf } from "../../../shared/contract/rules.ts";
import { klondike } from "../../../shared/games/klondike/game.ts";
import { solver } from "../../../shared/games/klondike/solver.ts";
import { lineWins } from "../../../shared/session/line.ts";
import { certifyAs } from "../grading.ts";
import { play, randomFor } from "./positions.ts";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe.each(Object.keys(klondike.presets))("%s", (preset) => {
  const { config } = klondike.presets[preset];
  const random = randomFor(1);
  const certified = Array.from({ length: 200 }, () => klondike.deal(config, random))
    .map((start) => ({ start, ...certifyAs(solver, start, preset, random) }))
    .filter(({ actions }) => actions);

  function freshWinRates(isInBand) {
    const fresh = randomFor(2);
    const wins = (start) => Number(lineWins(klondike, start, solver.simulate(start, fresh)));
    return certified
      .filter(isInBand)
      .slice(0, 8)
      .map(({ start }) => mean(Array.from({ length: 40 }, () => wins(start))));
  }

  test("every certificate's line wins", () => {
    expect(certified.length).toBeGreaterThan(50);
    expect(certified.filter(({ start, actions }) => !lineWins(klondike, start, actions))).toEqual([]);
  });

  test("fresh simulated games are won less often in each harder band", () => {
    const [easy, medium, hard] = ["easy", "medium", "hard"].map((band) =>
      mean(freshWinRates(({ difficulty }) => difficulty === band)),
    );
    expect(easy).toBeGreaterThan(medium + 0.1);
    expect(medium).toBeGreaterThan(hard + 0.1);
  });

  test("fresh simulated games win each ranked deal about as often", () => {
    const rates = freshWinRates(({ ranked }) => ranked);
    expect(rates).toHaveLength(8);
    expect(Math.max(...rates.map((rate) => Math.abs(rate - mean(rates))))).toBeLessThan(0.25);
  });

  test("the simulated player acts alike on two deals for as long as they look alike", () => {
    for (let seed = 0; seed < 60; seed++) {
      let one = klondike.deal(config, random);
      const { tableau, stock } = structuredClone(one.secret);
      [tableau[6][0], tableau[5][0], stock[23]] = [tableau[5][0], stock[23], tableau[6][0]];
      let other = { ...one, secret: { tableau, stock } };
      const [actions, otherActions] = [one, other].map((start) => solver.simulate(start, randomFor(seed)));
      for (const [index, action] of actions.entries()) {
        if (JSON.stringify(viewOf(klondike, one)) !== JSON.stringify(viewOf(klondike, other))) break;
        expect(otherActions[index]).toEqual(action);
        [one, other] = [play(one, action), play(other, action)];
      }
    }
  });
});
