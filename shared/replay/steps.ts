import type { Game } from "../contract/game.ts";
import { viewOf } from "../contract/rules.ts";
import type { GameTypes } from "../contract/rules.ts";
import { scoreOf } from "../session/session.ts";
import type { SessionAction, SessionEvent, SessionState } from "../session/session.ts";
import type { Fault } from "./fault.ts";
import type { Replay } from "./format.ts";
import { playBack } from "./play-back.ts";

/** The table as the player saw it after one action. */
export interface ReplayStep<T extends GameTypes = GameTypes> {
  /** Null in the first step, which is the deal. */
  readonly action: SessionAction<T> | null;
  readonly events: readonly SessionEvent<T>[];
  readonly view: T["view"];
  /** Milliseconds on the session's clock. */
  readonly at: number;
  readonly score: number;
}

export function stepsOf<T extends GameTypes = GameTypes>(
  replay: Replay,
  games: readonly Game[],
): { readonly ok: true; readonly steps: readonly ReplayStep<T>[] } | Fault {
  const taken: (Pick<ReplayStep, "action" | "events"> & { state: SessionState })[] = [];
  const played = playBack(replay, games, (action, { events, state }) => {
    taken.push({ action, events, state });
  });
  if (!played.ok) return played;
  const { game, terms, first } = played;
  const steps = [{ action: null, events: [], state: first }, ...taken].map(({ state, ...step }) => ({
    ...step,
    view: viewOf(game, state.position),
    at: state.at,
    score: scoreOf(game, terms, state),
  }));
  return { ok: true, steps };
}
