// Scripts whose authors try to pass for people. They were written from the games' rules, without sight of the detector.
import type { LogEntry } from "../../../shared/session/session.ts";
import type { Chance } from "../chance.ts";
import { UNDO } from "../deals.ts";
import type { Move, PlayedDeal } from "../deals.ts";
import { WIRED } from "../networks.ts";
import { person } from "../people.ts";
import { sent } from "./script.ts";
import type { Script, SimulatedPlayer } from "./script.ts";

/** The knobs that a cheat's author adds, one by one, when a plain script is noticed. */
export interface Disguise {
  /** The median wait before a move. */
  readonly paceMs: number;
  /** The deviation of a wait's logarithm. */
  readonly spread: number;
  /** The wait before the first move. */
  readonly lookMs: number;
  /** The wait after a piece is revealed, and before a repeated move, as multiples of the pace. */
  readonly afterReveal: number;
  readonly onRepeat: number;
  /** The share of games in which it plays a line with mistakes. */
  readonly mistakes: number;
  /** The share of moves that it takes back and plays again. */
  readonly undos: number;
}

const BARE: Disguise = {
  paceMs: 500,
  spread: 0,
  lookMs: 0,
  afterReveal: 1,
  onRepeat: 1,
  mistakes: 0,
  undos: 0,
};

export function disguised(disguise: Disguise, chance: Chance): SimulatedPlayer {
  const { paceMs, spread, lookMs, afterReveal, onRepeat, mistakes, undos } = disguise;
  return (deal) => {
    const line = chance.happens(mistakes) ? chance.pick(deal.blundered) : deal.solved;
    const moves = padded(line.moves, undos, chance);
    const delay = (index: number): number =>
      (index === 0 ? chance.around(lookMs, spread / 2) : 0) +
      chance.around(paceMs, spread) *
        (moves[index]!.repeats ? onRepeat : moves[index - 1]?.reveals ? afterReveal : 1);
    return sent(moves, delay, chance);
  };
}

/** Ranked play can undo neither a reveal nor the last move. */
function padded(moves: readonly Move[], share: number, chance: Chance): Move[] {
  return moves.flatMap((move, index) =>
    !move.reveals && index < moves.length - 1 && chance.happens(share)
      ? [move, UNDO, { ...move, repeats: false }]
      : [move],
  );
}

function script(name: string, settings: (chance: Chance) => Partial<Disguise>): Script {
  return { name, create: (chance) => disguised({ ...BARE, ...settings(chance) }, chance) };
}

/** Waits as long as the moves would have taken, and then sends them together. */
function inBatches(name: string, size: (chance: Chance) => number, lookMs: number): Script {
  return {
    name,
    create(chance) {
      const paceMs = chance.between(300, 700);
      return ({ solved }) => {
        let left = 0;
        const delay = (index: number): number => {
          if (left-- > 0) return 0;
          left = Math.min(size(chance), solved.moves.length - index) - 1;
          return (index === 0 ? lookMs : 0) + (left + 1) * chance.around(paceMs, 0.3);
        };
        return sent(solved.moves, delay, chance);
      };
    },
  };
}

/** Plays the solver's line to the rhythm of a good player's game of the same deal, `speed` times as fast. */
function toARhythm(speed: number): Script {
  return {
    name: `Solver's line to a person's rhythm, ${speed} times as fast`,
    create(chance) {
      const model = person(0.8, WIRED, chance);
      return (deal) => {
        const [look = 0, ...waits] = waitsOf(model(deal));
        const delay = (index: number): number => (index === 0 ? look : (waits[index % waits.length] ?? look));
        return sent(deal.solved.moves, (index) => delay(index) / speed, chance);
      };
    },
  };
}

function waitsOf(log: readonly LogEntry[]): number[] {
  return log.map(({ at }, index) => at - (log[index - 1]?.at ?? 0));
}

/** A bot that sees only the view, which is all that a real one has in a game with hidden pieces. */
const sightedBot: Script = {
  name: "Bot that sees only the view, 250 to 500 ms, uneven",
  create(chance) {
    const paceMs = chance.between(250, 500);
    return ({ sighted }: PlayedDeal) =>
      sent(chance.pick(sighted).moves, () => chance.around(paceMs, 0.4), chance);
  },
};

export const DISGUISED_SCRIPTS: readonly Script[] = [
  script("Even, 600 to 900 ms", (chance) => ({ paceMs: chance.between(600, 900) })),
  script("Even, 400 ms, after a look", () => ({ paceMs: 400, lookMs: 4000 })),
  script("Uneven, 400 to 800 ms", (chance) => ({ paceMs: chance.between(400, 800), spread: 0.3 })),
  script("Uneven, 400 to 800 ms, after a look", (chance) => ({
    paceMs: chance.between(400, 800),
    spread: 0.3,
    lookMs: 3000,
  })),
  script("Long-tailed, 300 to 600 ms", (chance) => ({ paceMs: chance.between(300, 600), spread: 0.8 })),
  script("Long-tailed, after a look, pausing at reveals", (chance) => ({
    paceMs: chance.between(350, 650),
    spread: 0.7,
    lookMs: 4000,
    afterReveal: 1.8,
    onRepeat: 0.5,
  })),
  script("Mistakes in every game, after a look", (chance) => ({
    paceMs: chance.between(300, 600),
    spread: 0.5,
    lookMs: 2500,
    mistakes: 1,
  })),
  script("Undoes one move in eight, after a look", (chance) => ({
    paceMs: chance.between(300, 550),
    spread: 0.5,
    lookMs: 2500,
    undos: 0.125,
  })),
  inBatches("Batches of 2 to 6, after a look", (chance) => 2 + chance.random.int(5), 3000),
  inBatches("Batches of 30", () => 30, 0),
  toARhythm(2),
  toARhythm(4),
  sightedBot,
];
