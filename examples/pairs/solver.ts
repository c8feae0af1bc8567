// Worker threads load this module to prove and grade deals, and to give hints.
import type { Position, Random, Solver } from "fairdeal/game";
import { pairs } from "./game.ts";
import type { Pairs } from "./rules.ts";

/** Completes a pair where `known` shows one, and otherwise turns up a new card. */
function playOut(
  start: Position<Pairs>,
  known: (position: Position<Pairs>) => Pairs["view"]["faces"],
  random?: Random,
): Pairs["action"][] {
  const line: Pairs["action"][] = [];
  for (let position = start; pairs.outcome(position) === null;) {
    const faces = known(position);
    const { first } = position;
    const legal = pairs.legalActions(position);
    const isPair = (a: number, b: number): boolean => a !== b && faces[a] !== null && faces[a] === faces[b];
    const unseen = legal.filter(({ card }) => faces[card] === null);
    const action =
      legal.find(({ card }) =>
        first === null ? legal.some((other) => isPair(card, other.card)) : isPair(card, first),
      ) ?? unseen[random?.int(unseen.length) ?? 0]!;
    const step = pairs.reduce(position, action);
    if (!step.ok) throw new Error(step.code);
    line.push(action);
    position = step.position;
  }
  return line;
}

export const solver: Solver<Pairs> = {
  game: pairs,
  solve: (position) => ({
    verdict: "winnable",
    actions: playOut(position, ({ secret }) => secret!),
    shortest: true,
  }),
  simulate: (position, random) => playOut(position, ({ faces }) => faces, random),
  // No layout of face-down pairs is harder than another, so this game's bands are nominal.
  certify(position, _preset, random) {
    const actions = solver.simulate(position, random);
    const difficulty = (["easy", "medium", "hard"] as const)[random.int(3)]!;
    return { actions, par: null, grade: 1, difficulty, ranked: difficulty === "medium" };
  },
};
