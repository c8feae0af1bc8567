import type { Random } from "../contract/random.ts";
import { viewOf, withoutSecret } from "../contract/rules.ts";
import type { GameTypes, Position } from "../contract/rules.ts";
import { ensure, ensureSame, ensureSameButForNulls, isSame, keyOf } from "./compare.ts";
import { actionsToTry, forEachGame, samplePositions } from "./games.ts";
import type { Property, Subject } from "./subject.ts";

/** A position that differs from this one only in hidden pieces. */
export function twinOf({ game, probe }: Subject, position: Position, random: Random): Position {
  if (position.secret === null) return position;
  ensure(probe.shuffleHidden !== undefined, "the game has a secret, so its probe needs shuffleHidden");
  const twin = probe.shuffleHidden(position, random);
  ensureSame(
    probe.pieces(twin).toSorted(),
    probe.pieces(position).toSorted(),
    "shuffleHidden changed the pieces",
  );
  ensureSame(viewOf(game, twin), viewOf(game, position), "the view tells of hidden pieces");
  return twin;
}

/** What a player learns from an action, apart from the pieces that it admits to revealing. */
function told({ game }: Subject, position: Position, action: GameTypes["action"]): unknown {
  const step = game.reduce(position, action);
  if (!step.ok) return step;
  return step.revealed ? "revealed" : { view: viewOf(game, step.position), events: step.events };
}

export const SECRECY_PROPERTIES: Readonly<Record<string, Property>> = {
  async "a prediction agrees with the server but for nulls"(subject) {
    const { game } = subject;
    await forEachGame(subject, (played) => {
      for (const { before, action, step } of played.turns) {
        const guess = game.reduce(withoutSecret(viewOf(game, before)), action);
        ensure(guess.ok, "a legal action is refused without the secret", action, guess);
        const [predicted, actual] = [guess, step].map(({ position, events, revealed }) => {
          return { view: viewOf(game, position), events, revealed };
        });
        if (step.revealed && step.events.length > guess.events.length) {
          // What follows from a piece just revealed cannot be predicted, and comes after what can.
          const foreseeable = step.events.slice(0, guess.events.length);
          ensureSameButForNulls(guess.events, foreseeable, `${keyOf(action)} is mispredicted`);
          continue;
        }
        ensureSameButForNulls(predicted, actual, `${keyOf(action)} is mispredicted`);
        const end = game.outcome(guess.position);
        ensureSameButForNulls(end, game.outcome(step.position), "a prediction ends a game wrongly");
        // A quick player acts again before the server has named what was revealed.
        for (const next of end === null && !isSame(predicted, actual)
          ? game.legalActions(guess.position)
          : []) {
          ensure(game.reduce(guess.position, next).ok, "a prediction lists an action that it refuses", next);
        }
      }
    });
  },

  async "hidden pieces change no view, refusal or event until they are revealed"(subject) {
    let hasSecret = false;
    let wasShuffled = false;
    await forEachGame(subject, (played) => {
      const sampled = new Set(samplePositions(played));
      for (const turn of played.turns) {
        const { before } = turn;
        const twin = twinOf(subject, before, played.random);
        hasSecret ||= before.secret !== null;
        if (isSame(twin, before)) continue;
        wasShuffled = true;
        for (const action of sampled.has(before) ? actionsToTry(subject, before) : [turn.action]) {
          const answers = [before, twin].map((position) => told(subject, position, action));
          ensure(isSame(answers[0], answers[1]), "an action tells of hidden pieces", action, ...answers);
        }
      }
    });
    ensure(wasShuffled || !hasSecret, "shuffleHidden never moved a piece, so nothing was tested");
  },
};
