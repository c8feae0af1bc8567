// The entry `fairdeal/game`: the contract, for a studio's own game, and the built-in games, for local play.
export type { Game, LevelFormat, PgsFormat, Preset } from "./contract/game.ts";
export { seededRandom } from "./contract/random.ts";
export type { Random } from "./contract/random.ts";
export { refuse, viewOf } from "./contract/rules.ts";
export type {
  Booster,
  GameTypes,
  Outcome,
  Position,
  Refusal,
  Rules,
  Step,
  ViewFields,
} from "./contract/rules.ts";
export { standardScore } from "./contract/score.ts";
export type { ScoreCosts, Tally } from "./contract/score.ts";
export type { Budget, Certificate, Difficulty, Solution, Solver } from "./contract/solver.ts";
export { createTable } from "./session/table.ts";
export type { Table } from "./session/table.ts";

export * from "./games/registry.ts";
