import { seededRandom } from "../contract/random.ts";
import { viewOf } from "../contract/rules.ts";
import { DIFFICULTIES } from "../contract/solver.ts";
import type { Solver } from "../contract/solver.ts";
import type { Bands } from "../grading/bands.ts";
import { certify } from "../grading/certify.ts";
import { lineWins } from "../session/line.ts";
import { ensure, ensureSame, isSame } from "./compare.ts";
import { countedBudget, forAll, forEachGame, forEachStart, samplePositions, seeds } from "./games.ts";
import { twinOf } from "./secrecy.ts";
import type { Subject } from "./subject.ts";

/** A solver may throw deals away, but one that throws away this many in a row cannot fill a pool. */
const MAX_DEALS_PER_CERTIFICATE = 100;
/** Measuring a preset takes seconds, and these checks hold for any bands. */
const SOME_BANDS: Bands = {
  by: "winRate",
  easy: { from: 70 },
  medium: { from: 30, to: 69 },
  hard: { to: 29 },
  ranked: { from: 40, to: 60 },
};

export const SOLVER_PROPERTIES: Readonly<
  Record<string, (subject: Subject, solver: Solver) => Promise<void>>
> = {
  async "the solver's lines win, and it never calls a winnable position unwinnable"(subject, solver) {
    const { game } = subject;
    await forEachGame(subject, (played) => {
      const wasWon = game.outcome(played.positions.at(-1)!)?.outcome === "won";
      for (const position of samplePositions(played)) {
        const solutions = [countedBudget(), countedBudget(0)].map((budget) => solver.solve(position, budget));
        const isWinnable = wasWon || solutions.some(({ verdict }) => verdict === "winnable");
        for (const solution of solutions) {
          ensure(
            solution.verdict !== "unwinnable" || !isWinnable,
            "a winnable position was given up",
            position,
          );
          if (solution.verdict !== "winnable") continue;
          ensure(
            lineWins(game, position, solution.actions),
            "a line does not win",
            solution.actions,
            position,
          );
        }
      }
    });
  },

  async "certificates replay, and depend on their arguments alone"(subject, solver) {
    const { game } = subject;
    for (const [preset, { config, rankedSeconds }] of Object.entries(game.presets)) {
      if (rankedSeconds === null) continue;
      await forAll(subject, seeds, (seed) => {
        const random = seededRandom(seed);
        for (let deals = 0; deals < MAX_DEALS_PER_CERTIFICATE; deals++) {
          const deal = game.deal(game.configSchema.parse(config), random);
          const certified = (): ReturnType<typeof certify> =>
            solver.certify
              ? solver.certify(deal, preset, seededRandom(seed))
              : certify(solver, deal, SOME_BANDS, seededRandom(seed));
          const certificate = certified();
          ensureSame(certified(), certificate, "one deal got two certificates");
          if (certificate === null) continue;
          const { actions, par, difficulty, grade } = certificate;
          ensure(lineWins(game, deal, actions), `a certificate of ${preset} does not win`, actions);
          ensure(par === null || par <= actions.length, "par is longer than a winning line", certificate);
          ensure(
            DIFFICULTIES.includes(difficulty) && Number.isFinite(grade),
            "a deal has no grade",
            certificate,
          );
          return;
        }
        ensure(false, `none of ${MAX_DEALS_PER_CERTIFICATE} deals of ${preset} was certified`);
      });
    }
  },

  async "the simulated player plays legally and does not peek"(subject, solver) {
    const { game } = subject;
    await forEachStart(subject, (start, seed) => {
      let position = start();
      let twin = twinOf(subject, position, seededRandom(seed));
      const line = solver.simulate(position, seededRandom(seed));
      const twinLine = solver.simulate(twin, seededRandom(seed));
      let seenAlike = true;
      for (let turn = 0; turn <= line.length; turn++) {
        seenAlike &&= isSame(viewOf(game, position), viewOf(game, twin));
        const action = line[turn];
        if (seenAlike)
          ensureSame(twinLine[turn], action, `choice ${turn + 1} depends on pieces not yet seen`);
        if (action === undefined) break;
        const step = game.reduce(position, action);
        ensure(
          step.ok && game.outcome(position) === null,
          "the simulated player broke the rules",
          action,
          position,
        );
        position = step.position;
        const twinStep = seenAlike ? game.reduce(twin, action) : null;
        if (twinStep?.ok) twin = twinStep.position;
      }
    });
  },
};
