import type { Game } from "../../../shared/contract/game.ts";
import type { Position } from "../../../shared/contract/rules.ts";
import { layOut } from "../../../shared/session/deal.ts";
import { beginSession, replayLog } from "../../../shared/session/session.ts";
import type { LogEntry } from "../../../shared/session/session.ts";
import type { Ended } from "../../play/results/settlement.ts";
import { dealOf, termsOf } from "../../play/sessions/row.ts";

export interface Step extends LogEntry {
  readonly before: Position;
  readonly after: Position;
  /** Whether it showed a piece for the first time. */
  readonly reveals: boolean;
  readonly decides: boolean;
  /** Whether a client may have made it for its player. */
  readonly routine: boolean;
  /** After it. */
  readonly progress: number;
}

/** Longer than any good game, and a few milliseconds of replay. */
const MOST_STEPS = 600;

const SESSION_ACTIONS = ["undo", "resign", "booster"];

/** The actions of a game, replayed. Of a very long game, only the first. */
export function stepsOf({ row, game, log }: Ended): Step[] {
  const terms = termsOf(row);
  const replayed = log.slice(0, MOST_STEPS);
  const decisions = decisionsOf(replayed);
  const first = beginSession(game, terms, layOut(game, dealOf(row).source));
  const steps: Step[] = [];
  const outcome = replayLog(game, terms, first, replayed, ({ action, at }, { revealed, state }, earlier) => {
    const [before, after] = [earlier.position, state.position];
    const decides = decisions[steps.length]!;
    steps.push({
      action,
      at,
      before,
      after,
      reveals: revealed,
      decides,
      routine: isRoutine(game, action),
      progress: game.progress(after),
    });
  });
  if (!outcome.ok) throw new Error(`Action ${outcome.seq} of session ${row.id} is refused: ${outcome.code}`);
  return steps;
}

/** For each action, whether it differs from the one before. A held key, or a stack sent for one tap, decides once. */
export function decisionsOf(log: readonly LogEntry[]): boolean[] {
  const texts = log.map(({ action }) => JSON.stringify(action));
  return texts.map((text, index) => text !== texts[index - 1]);
}

/** Whether it is one of the game's own actions. */
export function isMove({ type }: LogEntry["action"]): boolean {
  return !SESSION_ACTIONS.includes(type);
}

export function isRoutine(game: Game, action: LogEntry["action"]): boolean {
  return isMove(action) && game.isRoutine?.(action) === true;
}
