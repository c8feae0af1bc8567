import type { LogEntry } from "../../shared/session/session.ts";
import type { Chance } from "./chance.ts";
import type { Line, Move, PlayedDeal } from "./deals.ts";
import { Connection } from "./networks.ts";
import type { Network } from "./networks.ts";

/** Plays a deal, and gives the log that the server would store. */
export type SimulatedPlayer = (deal: PlayedDeal) => LogEntry[];

/**
 * Each as [slowest, best]. The scale is that of the keystroke-level model and of reaction-time
 * studies: about 0.2 s a tap, up to 1.1 s to point, and 1.35 s for a routine mental step.
 */
const RANGES = {
  moveMs: [1500, 330],
  moveSpread: [0.45, 0.2],
  tapMs: [450, 140],
  /** To take in a piece that has just appeared. */
  reactionMs: [700, 200],
  thinkShare: [0.35, 0.08],
  thinkMs: [3500, 900],
  firstLookMs: [5000, 1200],
  /** A slip that is taken back. */
  undoShare: [0.04, 0.005],
} as const;
/** How often the very best work out a shortest line, where there is one to find. */
const BEST_PAR_SHARE = 0.5;
const PLANNING_MS = 8000;
const THINK_SPREAD = 0.7;
/** Some hold a key down to repeat an action that shows nothing new. */
const KEY_REPEAT = { share: 0.15, ms: 33 };
/** How often the next move waits to see a revealed piece, rather than going on with what is in sight. */
const WAITS_FOR_PIECE = 0.6;

const UNDO: Move = { action: { type: "undo" }, reveals: false, repeats: false };

/** `skill` runs from 0, a slow beginner, to 1, an expert. */
export function person(skill: number, network: Network, chance: Chance): SimulatedPlayer {
  const trait = ([slowest, best]: readonly [number, number]): number =>
    chance.around(slowest * (best / slowest) ** skill, 0.12);
  const self = Object.fromEntries(
    Object.entries(RANGES).map(([name, range]) => [name, trait(range)]),
  ) as Record<keyof typeof RANGES, number>;
  const holdsKeys = chance.happens(KEY_REPEAT.share);

  /** Skill is the best of up to three ordinary games, which makes an expert luckier than a real one. */
  function ordinaryLine({ sighted }: PlayedDeal): Line {
    const tries = Array.from({ length: 1 + Math.floor(2.5 * skill) }, () => chance.pick(sighted));
    return tries.sort((a, b) => Number(b.won) - Number(a.won) || a.moves.length - b.moves.length)[0]!;
  }

  function withSlips({ moves }: Line): Move[] {
    return moves.flatMap((move, index) =>
      !move.reveals && index < moves.length - 1 && chance.happens(self.undoShare)
        ? [move, UNDO, { ...move, repeats: false }]
        : [move],
    );
  }

  function effort({ repeats, reveals }: Move, planned: boolean): number {
    if (repeats && holdsKeys && !reveals) return KEY_REPEAT.ms;
    const hand = chance.around(repeats ? self.tapMs : self.moveMs, self.moveSpread);
    const thinks = !repeats && chance.happens(planned ? self.thinkShare / 2 : self.thinkShare);
    return hand + (thinks ? chance.around(self.thinkMs, THINK_SPREAD) : 0);
  }

  return (deal) => {
    const planned = deal.par !== null && chance.happens(BEST_PAR_SHARE * skill ** 4);
    const connection = new Connection(network, chance);
    let now = 2 * connection.delay() + chance.around(planned ? PLANNING_MS : self.firstLookMs, THINK_SPREAD);
    return (planned ? deal.solved.moves : withSlips(ordinaryLine(deal))).map((move) => {
      now += effort(move, planned);
      const at = connection.arrival(now);
      if (move.reveals && chance.happens(WAITS_FOR_PIECE))
        now = at + connection.delay() + chance.around(self.reactionMs, self.moveSpread);
      return { action: move.action, at };
    });
  };
}
