import { describe, expect, test } from "@jest/globals";
import * as z from "zod/mini";
import { conformanceChecks } from "../../shared/conformance/index.ts";
import { pickAndMatch } from "../../shared/games/pick-and-match/game.ts";
import { solver as soundSolver } from "../../shared/games/pick-and-match/solver.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { certifyAs } from "./grading.ts";
import { PROBES } from "./probes.ts";

for (const game of BUILT_IN_GAMES) {
  const { solver } = await import(`../../shared/games/${game.name}/solver.ts`);
  describe(game.name, () => {
    test.each(conformanceChecks({ game, solver, probe: PROBES[game.name], runs: 2 }))(
      "$name",
      async ({ run }) => {
        await expect(run()).resolves.toBeUndefined();
      },
    );
  });
}

describe("the kit catches", () => {
  const sound = {
    ...pickAndMatch,
    presets: { small: pickAndMatch.presets.small },
    defaultPreset: "small",
    ladder: [],
  };
  const soundProbe = PROBES[sound.name];
  const checksOf = ({ game, probe, solver }) =>
    conformanceChecks({
      game: { ...sound, ...game },
      probe: { ...soundProbe, ...probe },
      solver: solver === null ? undefined : { ...soundSolver, ...solver },
      runs: 4,
    });

  /** Spoils each accepted step. */
  const stepping = (spoil) => ({
    game: {
      reduce(position, action) {
        const step = sound.reduce(position, action);
        return step.ok ? { ...step, ...spoil(step, position) } : step;
      },
    },
  });
  const moving = (spoil) => stepping(({ position }) => ({ position: { ...position, ...spoil(position) } }));
  const refusing = (answer) => ({
    game: {
      reduce(position, action) {
        const step = sound.reduce(position, action);
        return step.ok ? step : answer(position);
      },
    },
  });
  const scoring = (extra) => ({
    game: { score: (view, tally) => sound.score(view, tally) + extra(view, tally) },
  });
  const solving = (spoil) => ({
    solver: { solve: (position, budget) => spoil(soundSolver.solve(position, budget), budget) },
  });
  const certifying = (spoil) => ({
    solver: {
      certify(...deal) {
        const certificate = certifyAs(soundSolver, ...deal);
        return certificate && spoil(certificate);
      },
    },
  });
  /** Adds a `wait` action, which only counts itself in `levelTime`, and pays for it. */
  const reversing = {
    game: {
      reduce(position, action) {
        const items = position.items.toSorted((a, b) => (a.id < b.id ? -1 : 1));
        const step = sound.reduce({ ...position, items }, action);
        if (!step.ok) return step;
        return { ...step, position: { ...step.position, items: step.position.items.toReversed() } };
      },
    },
  };
  const paidWaiting = {
    game: {
      legalActions: (view) => [...sound.legalActions(view), { type: "wait" }],
      reduce: (position, action) =>
        action.type === "wait"
          ? {
              ok: true,
              position: { ...position, levelTime: position.levelTime + 1 },
              events: [],
              revealed: false,
            }
          : sound.reduce(position, action),
      ...scoring((view) => view.levelTime * 50).game,
    },
    probe: { counters: ["levelTime"] },
  };
  const boosting = (spoil) => ({
    game: {
      boosters: {
        spoilt: {
          apply: (position) => ({
            ok: true,
            position: { ...position, levelTime: 1 },
            events: [],
            revealed: false,
            ...spoil(position),
          }),
        },
      },
    },
  });
  let calls = 0;

  // prettier-ignore
  const FAULTS = [
    ["a reducer that mutates", "never mutate", /changed a position/, stepping((_, before) => void (before.levelTime = 1))],
    ["a reducer that throws", "never mutate", /no such luck/, refusing(() => { throw new Error("no such luck"); })],
    ["a piece that changes colour", "conserved", /changed the pieces/, { ...moving(({ tray }) => ({ tray: tray.map((item) => ({ ...item, color: "grey" })) })), solver: null }],
    ["a legal action left unlisted", "exactly what", /legalActions \(first\) differs/, { game: { legalActions: (view) => sound.legalActions(view).slice(0, 1) } }],
    ["a listed action that is refused", "exactly what", /was refused/, { game: { legalActions: ({ items }) => items.map(({ id }) => ({ type: "pickItem", itemId: id })) } }],
    ["a schema that refuses legal actions", "survive JSON", /schema refuses/, { game: { actionSchema: z.object({ type: z.literal("pick") }) } }],
    ["an event that is not JSON", "survive JSON", /not plain JSON/, stepping(() => ({ events: [{ type: "moved", ids: new Set() }] }))],
    ["a deal with a source of its own", "deterministic", /two deals/, { game: { deal: (...seeded) => ({ ...sound.deal(...seeded), levelTime: calls++ }) } }],
    ["a reducer with a memory", "deterministic", /two results/, moving(() => ({ levelTime: calls++ }))],
    ["a key that is not a field", "fields lists", /keys are not its fields/, moving(() => ({ extra: 1 }))],
    ["a byId list out of order", "fields lists", /order of id/, reversing],
    ["copies of unchanged items", "identity", /needless copy/, moving(({ items }) => ({ items: items.map((item) => ({ ...item })) }))],
    ["a level that drifts when stored", "parse again", /stored level/, { game: { level: { ...sound.level, schema: z.pipe(sound.level.schema, z.transform((level) => ({ ...level, rows: level.rows + 1 }))) } } }],
    ["points for undoing", "no loop", /more undos raised/, scoring((_, { undos }) => undos * 500)],
    ["points for a counter in the view", "no loop", /coming back/, paidWaiting],
    ["a loss that beats a win", "outranks", /worst win/, scoring((_, { won }) => (won ? 0 : 5000))],
    ["a game that is never won", "outranks", /no game was won/, { probe: { levels: [] }, solver: null }],
    ["progress as a percentage", "progress", /out of range/, { game: { progress: (view) => sound.progress(view) * 100 } }],
    ["a prediction that differs", "prediction", /mispredicted/, moving(({ secret }) => ({ levelTime: secret ? 1 : 2 }))],
    ["a refusal that names a hidden piece", "hidden pieces", /tells of hidden/, refusing(({ secret }) => ({ ok: false, code: `pick.${secret[0]?.color}` }))],
    ["an event that names a hidden piece", "hidden pieces", /tells of hidden/, stepping((_, { secret }) => ({ events: [{ type: "hint", color: secret[0]?.color }] }))],
    ["a reveal that is not admitted", "hidden pieces", /tells of hidden/, stepping(() => ({ revealed: false }))],
    ["a probe that shuffles nothing", "hidden pieces", /nothing was tested/, { probe: { shuffleHidden: (position) => position } }],
    ["a booster that does nothing", "booster is pure", /spent for nothing/, boosting((position) => ({ position }))],
    ["a booster that loses a piece", "booster is pure", /changed the pieces/, boosting((position) => ({ position: { ...position, items: position.items.slice(0, -1) } }))],
    ["a booster that a client gets wrong", "booster is predicted", /mispredicted/, boosting(({ secret }) => ({ events: [{ type: secret ? "a" : "b" }] }))],
    ["a booster that peeks", "booster is predicted", /tells of hidden/, boosting(({ secret }) => ({ events: [{ type: "hint", color: secret?.[0]?.color ?? null }] }))],
    ["a line that stops short", "solver's lines", /does not win/, solving((found) => ({ ...found, actions: found.actions?.slice(0, -1) }))],
    ["a spent budget called unwinnable", "solver's lines", /given up/, solving((found) => (found.verdict === "unknown" ? { verdict: "unwinnable" } : found))],
    ["a certificate that does not win", "certificates", /does not win/, certifying((found) => ({ ...found, actions: found.actions.slice(1) }))],
    ["a grade that wanders", "certificates", /two certificates/, certifying((found) => ({ ...found, grade: calls++ }))],
    ["a solver that certifies nothing", "certificates", /was certified/, { solver: { certify: () => null } }],
    ["a simulated player that uses the solver", "peek", /not yet seen/, { solver: { simulate: (position) => soundSolver.solve(position, { expired: () => false, maxBytes: 1e6 }).actions ?? [] } }],
  ];

  test.each(FAULTS)("%s", async (_, rule, message, fault) => {
    await expect(
      checksOf(fault)
        .find(({ name }) => name.includes(rule))
        .run(),
    ).rejects.toThrow(message);
  });

  test("a fault with each of its checks, and none in the sound game", async () => {
    for (const { name, run } of checksOf({})) {
      expect([name, FAULTS.some(([, rule]) => name.includes(rule))]).toEqual([name, true]);
      await expect(run()).resolves.toBeUndefined();
    }
  });
});
