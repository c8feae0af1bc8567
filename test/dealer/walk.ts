// A game of a studio's own, whose solver misbehaves in a different way for each preset. Workers load this file.
import * as z from "zod/mini";
import type { Game } from "../../shared/contract/game.ts";
import { DIFFICULTIES } from "../../shared/contract/solver.ts";
import type { Solver } from "../../shared/contract/solver.ts";

/** A level with this goal keeps the solver busy for its whole budget. */
export const BAFFLING = 99;

const start = (goal: number) => ({ at: 0, goal, steps: 0, secret: null });
const preset = (rankedSeconds: number | null) => ({ title: "Walk", config: {}, rankedSeconds });
const steps = (count: number, type: string) => Array.from({ length: count }, () => ({ type }));

export const walk: Game = {
  name: "walk",
  title: "Walk",
  rulesVersion: 1,
  fields: { at: "whole", goal: "whole", steps: "whole" },
  configSchema: z.object({}),
  actionSchema: z.object({ type: z.enum(["forth", "back"]) }),
  presets: { honest: preset(60), lying: preset(60), barren: preset(60), unproven: preset(null) },
  defaultPreset: "honest",
  level: { marker: "goal", schema: z.object({ goal: z.int() }), toPosition: ({ goal }) => start(goal) },
  deal: (_config, random) => start(3 + random.int(12)),
  reduce: (position, { type }) => ({
    ok: true,
    position: { ...position, at: position.at + (type === "forth" ? 1 : -1), steps: position.steps + 1 },
    events: [],
    revealed: false,
  }),
  legalActions: () => [{ type: "forth" }, { type: "back" }],
  outcome: ({ at, goal }) => (at === goal ? { outcome: "won", reason: "arrived" } : null),
  progress: () => 0,
  score: ({ at }) => at,
};

export const solver: Solver = {
  game: walk,
  /** Every line starts with a step back, so asking afresh at each step would never arrive. */
  solve({ at, goal }, budget) {
    if (goal !== BAFFLING) {
      const actions = [...steps(1, "back"), ...steps(goal - at + 1, "forth")];
      return { verdict: "winnable", actions, shortest: false };
    }
    while (!budget.expired()) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    return { verdict: "unknown" };
  },
  certify({ goal }, name) {
    if (name === "barren") return null;
    const actions = steps(name === "lying" && goal % 2 === 1 ? goal - 1 : goal, "forth");
    return { actions, par: goal, grade: goal, difficulty: DIFFICULTIES[goal % 3]!, ranked: goal > 8 };
  },
  simulate: ({ goal }) => steps(goal, "forth"),
};

export const WALK = { game: walk, solver: new URL(import.meta.url) };
