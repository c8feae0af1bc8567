// The entry `fairdeal/game`: the contract, for a studio's own game, and the built-in games, for local play.
export type { Game, LevelFormat, PgsFormat, Preset } from "./game.ts";
export { seededRandom } from "./random.ts";
export type { Random } from "./random.ts";
export { refuse, viewOf } from "./rules.ts";
export type { GameTypes, Outcome, Position, Refusal, Rules, Step, ViewFields } from "./rules.ts";
export { standardScore } from "./score.ts";
export type { ScoreCosts, Tally } from "./score.ts";
export type { Budget, Certificate, Difficulty, Solution, Solver } from "./solver.ts";
export { createTable } from "./table.ts";
export type { Table } from "./table.ts";

export * from "./games/registry.ts";
