import type { GameTypes, Position, Rules } from "../contract/rules.ts";

/** Whether the real reducer accepts every action of a line and ends in a win, and not before. */
export function lineWins<T extends GameTypes>(
  rules: Rules<T>,
  start: Position<T>,
  actions: readonly T["action"][],
): boolean {
  let position = start;
  for (const action of actions) {
    if (rules.outcome(position) !== null) return false;
    const step = rules.reduce(position, action);
    if (!step.ok) return false;
    position = step.position;
  }
  return rules.outcome(position)?.outcome === "won";
}
