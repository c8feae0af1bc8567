// The entry `fairdeal/solvers`. It is apart from `fairdeal/game`, so that a client's bundle never holds a solver.
export { defaultSolver } from "./default-solver/solver.ts";
export { solver as ballSortSolver } from "./games/ball-sort/solver.ts";
export { solver as freeCellSolver } from "./games/freecell/solver.ts";
export { solver as klondikeSolver } from "./games/klondike/solver.ts";
export { solver as pickAndMatchSolver } from "./games/pick-and-match/solver.ts";
export { solver as spiderSolver } from "./games/spider/solver.ts";
export type { Costs, SimulatedPlayer, Trial } from "./contract/solver.ts";
export { measure } from "./grading/measure.ts";
export type { Measurement } from "./grading/measure.ts";
