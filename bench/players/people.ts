// Fitted to 734 attempts by 14 people at Rush Hour, by mouse, in the experiment data of Wei Ji Ma's lab
// (Jeroen Olieslagers's rush_hour_archive, MIT licence). Their median moves run from 620 to 1,630 ms, their first looks
// from 2.1 s up, their waits vary by about 0.5 in the logarithm, and they quicken towards the end.
// The data shows no reveals and no repeats, so what is said of those here is our own estimate.
import type { Chance } from "./chance.ts";
import { UNDO } from "./deals.ts";
import type { Line, Move, PlayedDeal } from "./deals.ts";
import { BAD, Connection, MOBILE, WIRED } from "./networks.ts";
import type { Network } from "./networks.ts";
import type { SimulatedPlayer } from "./scripts/script.ts";

/** The margin over the quickest real person: a fifth off for taps in place of drags, and a fifth for practice. */
const MARGIN = 0.8 * 0.8;

/** Each as [slowest, best]. */
const RANGES = {
  moveMs: [1600, 600 * MARGIN],
  moveSpread: [0.35, 0.27],
  tapMs: [500, 170],
  /** To take in a piece that has just appeared. */
  reactionMs: [700, 200],
  thinkShare: [0.2, 0.14],
  thinkMs: [2400, 1000 * MARGIN],
  firstLookMs: [6000, 2400 * MARGIN],
  /** A slip that is taken back. */
  undoShare: [0.04, 0.005],
} as const;
const FROM_PERSON_TO_PERSON = 0.06;
const FROM_GAME_TO_GAME = 0.12;
/** How often the very best work out a shortest line. The best real person did in 18% of the longer puzzles. */
const BEST_PAR_SHARE = 0.25;
/** Real people who planned a whole line looked for 12 to 100 seconds. */
const PLANNING_MS = 15_000;
const THINK_SPREAD = 0.6;
const LOOK_SPREAD = 0.5;
/** Some hold a key down, or have a client that sends a whole stack for one tap. */
const KEY_REPEAT = { share: 0.25, ms: 33 };
/** How often the next move waits to see a revealed piece, rather than going on with what is in sight. */
const WAITS_FOR_PIECE = 0.6;
/** Three in ten play on a mobile network, and two on a bad one. */
const NETWORKS = [WIRED, WIRED, WIRED, WIRED, WIRED, MOBILE, MOBILE, MOBILE, BAD, BAD];

/** One in five is quicker than the quickest real person, and one in fifty is within a tenth of the whole margin. */
export function anyone(chance: Chance): SimulatedPlayer {
  return person((chance.between(0, 1) + chance.between(0, 1)) / 2, chance.pick(NETWORKS), chance);
}

/** `skill` runs from 0, a slow beginner, to 1, an expert. */
export function person(skill: number, network: Network, chance: Chance): SimulatedPlayer {
  const trait = ([slowest, best]: readonly [number, number]): number =>
    chance.around(slowest * (best / slowest) ** skill, FROM_PERSON_TO_PERSON);
  const self = Object.fromEntries(
    Object.entries(RANGES).map(([name, range]) => [name, trait(range)]),
  ) as Record<keyof typeof RANGES, number>;
  const holdsKeys = chance.happens(KEY_REPEAT.share);

  /** The game's simulated player meets par about twice as often as the real people do. Skill is a second chance after a loss. */
  function ordinaryLine({ sighted }: PlayedDeal): Line {
    const line = chance.pick(sighted);
    return !line.won && chance.happens(skill) ? chance.pick(sighted) : line;
  }

  function withSlips({ moves }: Line): Move[] {
    return moves.flatMap((move, index) =>
      !move.reveals && index < moves.length - 1 && chance.happens(self.undoShare)
        ? [move, UNDO, { ...move, repeats: false }]
        : [move],
    );
  }

  /** `left` is the share of the game that is still to play. */
  function effort({ repeats, reveals }: Move, left: number): number {
    if (repeats && holdsKeys && !reveals) return KEY_REPEAT.ms;
    const hand = chance.around(repeats ? self.tapMs : self.moveMs * (0.85 + 0.3 * left), self.moveSpread);
    const thinks = !repeats && chance.happens(self.thinkShare * (0.4 + 1.2 * left));
    return hand + (thinks ? chance.around(self.thinkMs, THINK_SPREAD) : 0);
  }

  return (deal) => {
    const planned = deal.par !== null && chance.happens(BEST_PAR_SHARE * skill ** 4);
    const connection = new Connection(network, chance);
    const mood = chance.around(1, FROM_GAME_TO_GAME);
    const moves = planned ? deal.solved.moves : withSlips(ordinaryLine(deal));
    let now = 2 * connection.delay() + chance.around(planned ? PLANNING_MS : self.firstLookMs, LOOK_SPREAD);
    return moves.map((move, index) => {
      if (index > 0) now += mood * effort(move, 1 - index / moves.length);
      const at = connection.arrival(now);
      if (move.reveals && chance.happens(WAITS_FOR_PIECE))
        now = at + connection.delay() + chance.around(self.reactionMs, self.moveSpread);
      return { action: move.action, at };
    });
  };
}
