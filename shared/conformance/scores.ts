import * as fc from "fast-check";
import { viewOf } from "../contract/rules.ts";
import type { Position } from "../contract/rules.ts";
import type { Tally } from "../contract/score.ts";
import { ensure, keyOf } from "./compare.ts";
import { forEachGame, samplePositions } from "./games.ts";
import type { Property, Subject } from "./subject.ts";

const TIME_LIMIT_MS = 600_000;
const TALLIES_PER_RUN = 8;
const FLAWLESS = { moves: 0, undos: 0, elapsedMs: 0, timeLimitMs: TIME_LIMIT_MS, par: null };
const WRETCHED = {
  moves: 100_000,
  undos: 100_000,
  elapsedMs: TIME_LIMIT_MS,
  timeLimitMs: TIME_LIMIT_MS,
  par: 1,
};

const tallies = fc.record({
  moves: fc.nat(300),
  undos: fc.nat(20),
  elapsedMs: fc.nat(TIME_LIMIT_MS / 2),
  timeLimitMs: fc.constantFrom(null, TIME_LIMIT_MS),
  par: fc.option(fc.integer({ min: 1, max: 100 })),
});

function isWon({ game }: Subject, position: Position): boolean {
  return game.outcome(position)?.outcome === "won";
}

function scoreOf(subject: Subject, position: Position, tally: Omit<Tally, "won">): number {
  const score = subject.game.score(viewOf(subject.game, position), {
    ...tally,
    won: isWon(subject, position),
  });
  ensure(Number.isSafeInteger(score), "a score is not a whole number", score, tally);
  return score;
}

export const SCORE_PROPERTIES: Readonly<Record<string, Property>> = {
  async "no loop of actions raises a score"(subject) {
    const { game, probe, seed, runs } = subject;
    const noCounters = Object.fromEntries(probe.counters?.map((field) => [field, 0]) ?? []);
    const someTallies = await fc.sample(tallies, { seed, numRuns: runs * TALLIES_PER_RUN });
    await forEachGame(subject, (played) => {
      // Undoing and waiting are loops that every game has.
      for (const position of [...samplePositions(played), played.positions.at(-1)!]) {
        for (const tally of someTallies) {
          const score = scoreOf(subject, position, tally);
          for (const [cost, more] of Object.entries({ moves: 2, undos: 1, elapsedMs: TIME_LIMIT_MS / 10 })) {
            const worse = { ...tally, [cost]: Reflect.get(tally, cost) + more };
            ensure(scoreOf(subject, position, worse) <= score, `more ${cost} raised the score`, tally);
          }
        }
      }
      const lastScores = new Map<string, number>();
      for (const [moves, position] of played.positions.entries()) {
        const key = keyOf({ ...viewOf(game, position), ...noCounters });
        const score = scoreOf(subject, position, { ...FLAWLESS, moves });
        ensure(
          score <= (lastScores.get(key) ?? score),
          "coming back to a position raised the score",
          position,
        );
        lastScores.set(key, score);
      }
    });
  },

  async "any win outranks any loss"(subject) {
    const wins: number[] = [];
    let bestLoss = -Infinity;
    await forEachGame(subject, ({ positions }) => {
      for (const position of positions) {
        if (isWon(subject, position)) wins.push(scoreOf(subject, position, WRETCHED));
        else bestLoss = Math.max(bestLoss, scoreOf(subject, position, FLAWLESS));
      }
    });
    ensure(
      wins.length > 0,
      "no game was won: pass a solver, or give the probe a level that random play wins",
    );
    ensure(
      Math.min(...wins) > bestLoss,
      "the worst win does not beat the best loss",
      Math.min(...wins),
      bestLoss,
    );
  },

  async "progress runs from 0 to 1"(subject) {
    const { game } = subject;
    await forEachGame(subject, ({ positions }) => {
      for (const position of positions) {
        const progress = game.progress(viewOf(game, position));
        ensure(progress >= 0 && progress <= 1, "progress is out of range", progress, position);
        ensure(progress === 1 || !isWon(subject, position), "a win is not full progress", progress);
      }
    });
  },
};
