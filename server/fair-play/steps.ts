import type { Position } from "../../shared/contract/rules.ts";
import { layOut } from "../../shared/session/deal.ts";
import { advance, beginSession } from "../../shared/session/session.ts";
import type { LogEntry } from "../../shared/session/session.ts";
import type { Ended } from "../play/results/settlement.ts";
import { dealOf, termsOf } from "../play/sessions/row.ts";

export interface Reveal extends LogEntry {
  readonly before: Position;
  readonly after: Position;
}

/** The actions of a game outside practice that showed a piece for the first time. */
export function revealsOf({ row, game, log }: Ended): Reveal[] {
  const terms = termsOf(row);
  const reveals: Reveal[] = [];
  let state = beginSession(game, terms, layOut(game, dealOf(row).source));
  if (state.position.secret === null) return reveals;
  for (const entry of log) {
    const step = advance(game, terms, state, state.seq + 1, entry);
    if (!step.ok) throw new Error(`Action ${state.seq + 1} of session ${row.id} is refused: ${step.code}`);
    // A move that reveals is the one kind that leaves nothing to undo.
    if (step.state.moves > state.moves && step.state.past === null)
      reveals.push({ ...entry, before: state.position, after: step.state.position });
    state = step.state;
  }
  return reveals;
}

/** For each action, whether it differs from the one before. A tapping finger or a held key decides nothing. */
export function decisionsOf(log: readonly LogEntry[]): boolean[] {
  const texts = log.map(({ action }) => JSON.stringify(action));
  return texts.map((text, index) => text !== texts[index - 1]);
}
