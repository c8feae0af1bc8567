import type { Game } from "../../shared/contract/game.ts";
import { withoutSecret } from "../../shared/contract/rules.ts";
import type { LogEntry } from "../../shared/session/session.ts";
import type { Ended } from "../play/results/settlement.ts";
import { dealOf } from "../play/sessions/row.ts";
import { decisionsOf, revealsOf } from "./steps.ts";
import type { Reveal } from "./steps.ts";

/** What the checks need to know of one game. */
export interface Traits {
  readonly id: string;
  /** How many decisions arrived singly, so that their times are the player's and not the network's. */
  readonly timed: number;
  /** The standard deviation of the logarithms of those times: 0.1 is about 10% either way. */
  readonly spread: number;
  /** The waits, after the first action, that were well above the game's usual one. */
  readonly pauses: number;
  /** The longest wait, the first look included. */
  readonly longestMs: number;
  /** Won by one bunch of actions, give or take one at either end. */
  readonly atOnce: boolean;
  /** Won in par with no undo. */
  readonly perfect: boolean;
  /** Won with no undo, where pieces were hidden. */
  readonly flawless: boolean;
  /** Moves that would have lost the game but for the piece that they turned up. */
  readonly escapes: number;
}

/** Actions closer than this were delivered together. */
const BUNCHED_MS = 60;
const FEWEST_IN_BUNCH = 10;
/** In usual waits. A wait drawn evenly from any range stays under twice the middle one. */
const PAUSE_FROM = 2.2;

export function traitsOf(ended: Ended): Traits {
  const { row, game, log } = ended;
  const { par } = dealOf(row);
  const reveals = revealsOf(ended);
  const clean = row.outcome === "won" && row.undos === 0;
  return {
    id: row.id,
    ...timingOf(log),
    atOnce: row.outcome === "won" && isOneBunch(log.slice(1, -1)),
    perfect: clean && par !== null && row.moves <= par,
    flawless: clean && reveals.length > 0,
    escapes: reveals.filter((reveal) => isEscape(game, reveal)).length,
  };
}

function timingOf(log: readonly LogEntry[]): Pick<Traits, "timed" | "spread" | "pauses" | "longestMs"> {
  const waits = log.map(({ at }, index) => at - (log[index - 1]?.at ?? 0));
  const decisions = decisionsOf(log);
  const isBunched = (index: number): boolean => (waits[index] ?? Infinity) < BUNCHED_MS;
  // The silence before a bunch is the network's too. It can count as a pause, but never against the player.
  const timed = waits.filter(
    (_, index) => index > 0 && decisions[index] && !isBunched(index) && !isBunched(index + 1),
  );
  const logarithms = timed.map(Math.log);
  const centre = mean(logarithms);
  const usualMs = timed.toSorted((a, b) => a - b)[timed.length >> 1] ?? Infinity;
  return {
    timed: timed.length,
    spread: Number(Math.sqrt(mean(logarithms.map((value) => (value - centre) ** 2))).toFixed(3)),
    pauses: waits.filter((wait, index) => index > 0 && wait > PAUSE_FROM * usualMs).length,
    longestMs: Math.max(0, ...waits),
  };
}

function isOneBunch(log: readonly LogEntry[]): boolean {
  return log.length >= FEWEST_IN_BUNCH && log.at(-1)!.at - log[0]!.at < BUNCHED_MS * log.length;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
}

/** After this move, every way on either lost at once or was safe only thanks to the piece just revealed. */
function isEscape(game: Game, { before, action, after }: Reveal): boolean {
  const blind = game.reduce(withoutSecret(before), action);
  if (!blind.ok || game.outcome(after) !== null) return false;
  const ways = { losing: 0, saving: 0 };
  for (const next of game.legalActions(after)) {
    const real = game.reduce(after, next);
    if (!real.ok || game.outcome(real.position)?.outcome === "lost") {
      ways.losing++;
      continue;
    }
    const foreseen = game.reduce(blind.position, next);
    if (foreseen.ok && game.progress(foreseen.position) === game.progress(real.position)) return false;
    ways.saving++;
  }
  return ways.losing > 0 && ways.saving > 0;
}
