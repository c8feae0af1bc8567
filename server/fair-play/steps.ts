import type { Position } from "../../shared/contract/rules.ts";
import { layOut } from "../../shared/session/deal.ts";
import { beginSession, replayLog } from "../../shared/session/session.ts";
import type { LogEntry } from "../../shared/session/session.ts";
import type { Ended } from "../play/results/settlement.ts";
import { dealOf, termsOf } from "../play/sessions/row.ts";

export interface Reveal extends LogEntry {
  readonly before: Position;
  readonly after: Position;
}

/** The actions of a game that showed a piece for the first time. */
export function revealsOf({ row, game, log }: Ended): Reveal[] {
  const terms = termsOf(row);
  const reveals: Reveal[] = [];
  const first = beginSession(game, terms, layOut(game, dealOf(row).source));
  if (first.position.secret === null) return reveals;
  const replayed = replayLog(game, terms, first, log, (entry, { revealed, state }, before) => {
    if (revealed) reveals.push({ ...entry, before: before.position, after: state.position });
  });
  if (!replayed.ok)
    throw new Error(`Action ${replayed.seq} of session ${row.id} is refused: ${replayed.code}`);
  return reveals;
}

/** For each action, whether it differs from the one before. A tapping finger or a held key decides nothing. */
export function decisionsOf(log: readonly LogEntry[]): boolean[] {
  const texts = log.map(({ action }) => JSON.stringify(action));
  return texts.map((text, index) => text !== texts[index - 1]);
}
