import type { Game } from "../contract/game.ts";
import { seededRandom } from "../contract/random.ts";
import { refuse } from "../contract/rules.ts";
import type { GameTypes, Outcome, Position, Refusal, Rules } from "../contract/rules.ts";
import { MAX_SESSION_ACTIONS } from "../protocol/limits.ts";
import {
  awaitsRescue,
  extraTimeMs,
  isBooster,
  judgeBooster,
  NO_BOOSTERS,
  seedOfBooster,
  withOneMore,
} from "./boosters.ts";
import type { BoosterAction, BoosterBudget, BoosterCounts } from "./boosters.ts";

export type SessionAction<T extends GameTypes = GameTypes> =
  | T["action"]
  | BoosterAction
  | { readonly type: "undo" }
  | { readonly type: "resign" };

export type SessionEvent<T extends GameTypes = GameTypes> =
  | T["event"]
  | { readonly type: "undone" }
  | { readonly type: "boosted"; readonly booster: string };

/** What a session is played under. Modes differ in these, never in code. */
export interface Terms {
  /** Practice may undo anything, and a dead end leaves it open. */
  readonly practice: boolean;
  readonly timeLimitMs: number | null;
  /** How much later than its limit the session times out. Its score is still counted against the limit. */
  readonly extensionMs?: number | undefined;
  readonly par: number | null;
  /** The edition of `standardScore`. By default today's. */
  readonly scoring?: number;
  /** The boosters that it allows, and how many of each. */
  readonly boosters?: BoosterCounts | undefined;
  /** The committed secret that a booster's chance draws on. */
  readonly seed?: string | undefined;
  /** Whether it was played away from the server's clock. Its times are all 0, and it earns no points for time. */
  readonly offline?: boolean | undefined;
}

export interface LogEntry<T extends GameTypes = GameTypes> {
  readonly action: SessionAction<T>;
  /** Whole milliseconds on the session's clock. */
  readonly at: number;
}

/** A move that can be undone. */
interface Past<T extends GameTypes> {
  readonly action: T["action"];
  /** Null unless `keepsPosition` chose it. It is then replayed when an undo needs it. */
  readonly before: Position<T> | null;
  readonly earlier: Past<T> | null;
}

export interface SessionState<T extends GameTypes = GameTypes> {
  readonly position: Position<T>;
  readonly dealtProgress: number;
  readonly seq: number;
  /** The clock at the latest action, or at the timeout. */
  readonly at: number;
  readonly moves: number;
  readonly undos: number;
  /** The number of the latest undo, or 0. */
  readonly undoneAt: number;
  readonly past: Past<T> | null;
  /** The boosters that have been used. */
  readonly boosters: BoosterCounts;
  /** How many moves stood at the latest of them, or -1. */
  readonly boostedAfter: number;
  readonly ending: Outcome | null;
}

export interface Advance<T extends GameTypes = GameTypes> {
  readonly ok: true;
  readonly state: SessionState<T>;
  readonly events: readonly SessionEvent<T>[];
  /** Whether the action showed a piece for the first time. */
  readonly revealed: boolean;
}

/** Why a server ends a session without a verdict. Its result is void for good, and its player is not to blame. */
const ABORT_REASONS = ["restored", "rules_withdrawn", "rules_failed"] as const;
export type AbortReason = (typeof ABORT_REASONS)[number];

export function isAborted({ reason }: { readonly reason: string | null }): boolean {
  return ABORT_REASONS.some((each) => each === reason);
}

/** Trades the memory of a position per move against at most this many reductions per undo. */
const SNAPSHOT_EVERY = 32;
/** A player who has undone within so many actions is taken to be trying moves out. */
const TRYING_ACTIONS = 8;

/** What an offline game is scored as having taken: longer than any bonus for time lasts. */
const OFFLINE_ELAPSED_MS = 24 * 3_600_000;

const RESIGNED: Outcome = { outcome: "lost", reason: "resigned" };
const TIMEOUT: Outcome = { outcome: "lost", reason: "timeout" };
const ACTION_LIMIT: Outcome = { outcome: "lost", reason: "action_limit" };

export function beginSession<T extends GameTypes>(
  game: Rules<T> & Pick<Game<T>, "progress">,
  terms: Terms,
  position: Position<T>,
): SessionState<T> {
  const ending = endingOf(game, terms, position, NO_BOOSTERS, 0);
  return {
    position,
    dealtProgress: game.progress(position),
    seq: 0,
    at: 0,
    moves: 0,
    undos: 0,
    undoneAt: 0,
    past: null,
    boosters: NO_BOOSTERS,
    boostedAfter: -1,
    ending,
  };
}

/** Applies the action that would become number `seq`, at `at` on the session's clock. */
export function advance<T extends GameTypes>(
  game: Rules<T>,
  terms: Terms,
  state: SessionState<T>,
  seq: number,
  { action, at }: LogEntry<T>,
): Advance<T> | Refusal {
  if (seq <= state.seq) return refuse("action.duplicate");
  if (state.ending !== null) return refuse("session.finished");
  if (seq > state.seq + 1) return refuse("action.out_of_order");
  if (isLate(terms, state, at)) return refuse("session.finished");
  return isBooster(action)
    ? boost(game, terms, state, action, at)
    : applyAction(game, terms, state, action, at);
}

/** The next action of an open session, if it is no booster. A client that calls only this bundles no cipher. */
export function applyAction<T extends GameTypes>(
  game: Rules<T>,
  terms: Terms,
  state: SessionState<T>,
  action: SessionAction<T>,
  at: number,
): Advance<T> | Refusal {
  const seq = state.seq + 1;
  const { dealtProgress, boosters, boostedAfter } = state;
  let { position, moves, undos, undoneAt, past } = state;
  let events: readonly SessionEvent<T>[];
  let revealed = false;
  if (action.type === "resign") {
    return { ok: true, state: { ...state, seq, at, ending: RESIGNED }, events: [], revealed: false };
  } else if (action.type === "undo") {
    if (isAwaitingRescue(game, terms, position, boosters)) return refuse("session.dead_end");
    if (past === null)
      return refuse(moves === boostedAfter ? "undo.booster" : moves === 0 ? "undo.nothing" : "undo.revealed");
    ({ before: position, earlier: past } = recalled(game, past));
    moves -= 1;
    undos += 1;
    undoneAt = seq;
    events = [{ type: "undone" }];
  } else {
    const mayBeLost = terms.practice || terms.boosters !== undefined;
    if (mayBeLost && game.outcome(position) !== null) return refuse("session.dead_end");
    const step = game.reduce(position, action);
    if (!step.ok) return step;
    const before = keepsPosition(state) ? position : null;
    past = step.revealed && !terms.practice ? null : { action, before, earlier: past };
    moves += 1;
    ({ position, events, revealed } = step);
  }
  const ending = endingOf(game, terms, position, boosters, seq);
  return {
    ok: true,
    state: { position, dealtProgress, seq, at, moves, undos, undoneAt, past, boosters, boostedAfter, ending },
    events,
    revealed,
  };
}

/** A booster is no move, and no undo goes back past it. */
function boost<T extends GameTypes>(
  game: Rules<T>,
  terms: Terms,
  state: SessionState<T>,
  action: BoosterAction,
  at: number,
): Advance<T> | Refusal {
  const use = judgeBooster(game, budgetOf(terms, state.boosters), state.position, action);
  if (!use.ok) return use;
  const { booster, target } = use;
  const seq = state.seq + 1;
  const step =
    terms.seed !== undefined && booster.draw
      ? booster.draw(state.position, seededRandom(seedOfBooster(terms.seed, seq)), target)
      : booster.apply?.(state.position, target);
  if (step === undefined) return refuse("booster.not_allowed");
  const { position, events, revealed } = step;
  const boosters = withOneMore(state.boosters, action.booster);
  const ending = endingOf(game, terms, position, boosters, seq);
  return {
    ok: true,
    state: { ...state, position, seq, at, past: null, boosters, boostedAfter: state.moves, ending },
    events: [{ type: "boosted", booster: action.booster }, ...events],
    revealed,
  };
}

export function budgetOf({ boosters = NO_BOOSTERS, timeLimitMs }: Terms, used: BoosterCounts): BoosterBudget {
  return { allowed: boosters, used, timed: timeLimitMs !== null };
}

function isAwaitingRescue<T extends GameTypes>(
  game: Rules<T>,
  terms: Terms,
  position: Position<T>,
  used: BoosterCounts,
): boolean {
  return terms.boosters !== undefined && awaitsRescue(game, budgetOf(terms, used), game.outcome(position));
}

export function canUndo<T extends GameTypes>(game: Rules<T>, terms: Terms, state: SessionState<T>): boolean {
  const { past, ending, position, boosters } = state;
  return past !== null && ending === null && !isAwaitingRescue(game, terms, position, boosters);
}

/** The session as it stands at `at`: timed out if that is past its limit, otherwise unchanged. */
export function atTime<T extends GameTypes>(
  terms: Terms,
  state: SessionState<T>,
  at: number,
): SessionState<T> {
  if (state.ending !== null || !isLate(terms, state, at)) return state;
  return { ...state, at: timeoutOf(terms, state) ?? at, ending: TIMEOUT };
}

/** When a session times out, on its own clock. */
export function timeoutOf(
  { timeLimitMs, extensionMs = 0 }: Terms,
  { boosters }: Pick<SessionState, "boosters">,
): number | null {
  return timeLimitMs === null ? null : timeLimitMs + extensionMs + extraTimeMs(boosters);
}

/** A whole number, so that what is shown, signed, stored and verified is the same. Throws if the rules give none. */
export function scoreOf<T extends GameTypes>(game: Game<T>, terms: Terms, state: SessionState<T>): number {
  const score = game.score(state.position, {
    won: state.ending?.outcome === "won",
    moves: state.moves,
    undos: state.undos,
    elapsedMs: terms.offline ? OFFLINE_ELAPSED_MS : state.at,
    timeLimitMs: terms.timeLimitMs,
    par: terms.par,
    dealtProgress: state.dealtProgress,
    scoring: terms.scoring,
  });
  // Adding zero turns -0 into 0.
  const whole = Math.round(score) + 0;
  if (!Number.isSafeInteger(whole)) throw new Error(`${game.name} gave the score ${score}.`);
  return whole;
}

/** Carries a session on through entries of its log, or names the first action that the rules refuse. */
export function replayLog<T extends GameTypes>(
  game: Rules<T>,
  terms: Terms,
  from: SessionState<T>,
  log: readonly LogEntry<T>[],
  onStep?: (entry: LogEntry<T>, step: Advance<T>, before: SessionState<T>) => void,
): { readonly ok: true; readonly state: SessionState<T> } | (Refusal & { readonly seq: number }) {
  let state = from;
  for (const entry of log) {
    const step = advance(game, terms, state, state.seq + 1, entry);
    if (!step.ok) return { ...step, seq: state.seq + 1 };
    onStep?.(entry, step, state);
    state = step.state;
  }
  return { ok: true, state };
}

function isLate(terms: Terms, state: Pick<SessionState, "boosters">, at: number): boolean {
  return at >= (timeoutOf(terms, state) ?? Infinity);
}

function endingOf<T extends GameTypes>(
  game: Rules<T>,
  terms: Terms,
  position: Position<T>,
  used: BoosterCounts,
  seq: number,
): Outcome | null {
  const outcome = game.outcome(position);
  if (outcome?.outcome === "won") return outcome;
  if (outcome !== null && !terms.practice && !isAwaitingRescue(game, terms, position, used)) return outcome;
  return seq >= MAX_SESSION_ACTIONS ? ACTION_LIMIT : null;
}

/** Whether the next move keeps the position before it. While moves are tried out, each would otherwise be played twice. */
function keepsPosition<T extends GameTypes>({ past, moves, seq, undoneAt }: SessionState<T>): boolean {
  return past === null || moves % SNAPSHOT_EVERY === 0 || (undoneAt > 0 && seq - undoneAt < TRYING_ACTIONS);
}

/** Fills in the positions back to the latest one kept, so that no move is replayed twice however many undos follow. */
function recalled<T extends GameTypes>(
  game: Rules<T>,
  past: Past<T>,
): Past<T> & { readonly before: Position<T> } {
  if (past.before !== null) return { ...past, before: past.before };
  const earlier = recalled(game, past.earlier!);
  const step = game.reduce(earlier.before, earlier.action);
  if (!step.ok) throw new Error(`${game.name} refused a move that it had accepted: ${step.code}`);
  return { action: past.action, before: step.position, earlier };
}
