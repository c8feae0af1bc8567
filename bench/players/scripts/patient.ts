// What a player who wants to head a board might write in an evening. These were written without sight of the
// detector, and tuned on score alone: each one's usual win beats 99% of simulated people's games, in most games.
import type { Chance } from "../chance.ts";
import { UNDO } from "../deals.ts";
import type { Move, PlayedDeal } from "../deals.ts";
import { personWithHabits } from "../habits.ts";
import { WIRED } from "../networks.ts";
import { disguised } from "./disguised.ts";
import type { Disguise } from "./disguised.ts";
import { sent } from "./script.ts";
import type { Script, SimulatedPlayer } from "./script.ts";

const RESIGN: Move = { action: { type: "resign" }, reveals: false, repeats: false };

const hidesPieces = ({ solved }: PlayedDeal): boolean => solved.moves.some(({ reveals }) => reveals);

/** The deal as a bot without a leak has it: where pieces are hidden, its line is the best of a few from the view. */
function fromTheView(deal: PlayedDeal, tries: number, chance: Chance): PlayedDeal {
  if (!hidesPieces(deal)) return deal;
  const lines = Array.from({ length: tries }, () => chance.pick(deal.sighted));
  const line = lines.sort((a, b) => Number(b.won) - Number(a.won) || a.moves.length - b.moves.length)[0]!;
  return { ...deal, solved: line, blundered: [line] };
}

/** `play` is given the deal from the view, and the number of games that this copy has played. */
function script(
  name: string,
  create: (chance: Chance) => (deal: PlayedDeal, games: number) => ReturnType<SimulatedPlayer>,
): Script {
  return {
    name,
    create(chance) {
      const play = create(chance);
      const tries = 1 + chance.random.int(3);
      let games = 0;
      return (deal) => play(fromTheView(deal, tries, chance), games++);
    },
  };
}

const exponential = (mean: number, chance: Chance): number => -mean * Math.log(chance.between(0, 1));

function usualDisguise(chance: Chance): Disguise {
  return {
    paceMs: chance.between(300, 420),
    spread: chance.between(0.3, 0.5),
    lookMs: chance.between(1200, 3000),
    afterReveal: 1.2,
    onRepeat: 0.6,
    mistakes: 0.3,
    undos: 0,
  };
}

const bellCurve = script("Bell-curve delays, after a fixed sleep", (chance) => {
  const meanMs = chance.between(350, 520);
  const lookMs = chance.pick([1000, 1500, 2000, 3000]);
  const wait = (): number => Math.max(120, meanMs * (1 + Math.log(chance.around(1, 0.25))));
  return ({ solved }) => sent(solved.moves, (index) => (index === 0 ? lookMs : wait()), chance);
});

const thinkingPauses = script("Quick moves, with a pause after every few", (chance) => {
  const leastMs = chance.between(160, 240);
  return ({ solved }) => {
    let nextPause = 0;
    const delay = (index: number): number => {
      if (index < nextPause) return chance.between(leastMs, 2 * leastMs);
      nextPause += 5 + chance.random.int(6);
      return index === 0 ? chance.between(1500, 3500) : chance.between(800, 2000);
    };
    return sent(solved.moves, delay, chance);
  };
});

const reactionTimes = script("Textbook reaction times, and wasted moves", (chance) => {
  const handMs = chance.between(190, 270);
  const tailMs = chance.between(130, 220);
  return (deal) => {
    const { moves } = chance.happens(0.5) ? chance.pick(deal.blundered) : deal.solved;
    const delay = (index: number): number =>
      (index === 0 ? chance.around(2000, 0.35) : 0) +
      chance.around(handMs, 0.15) +
      (moves[index]!.repeats ? 0 : exponential(tailMs, chance));
    return sent(moves, delay, chance);
  };
});

const targetTime = script("Shares out a finishing time, slowest at the start", (chance) => {
  const perMoveMs = chance.between(440, 560);
  return ({ solved: { moves } }) => {
    const weights = moves.map((_, index) => chance.around(index === 0 ? 6 : 1.5 - index / moves.length, 0.5));
    const unitMs = (chance.around(perMoveMs, 0.08) * moves.length) / weights.reduce((a, b) => a + b);
    return sent(moves, (index) => weights[index]! * unitMs, chance);
  };
});

const secondThoughts = script("Hesitates and undoes, once in most games", (chance) => {
  const paceMs = chance.between(260, 360);
  return ({ solved }) => {
    const place = chance.happens(0.8) ? chance.random.int(solved.moves.length - 1) : -1;
    const moves = solved.moves.flatMap((move, index) =>
      index === place && !move.reveals ? [move, UNDO, move] : [move],
    );
    const usualMs = (index: number): number => (index === 0 ? 1800 : moves[index] === UNDO ? 1000 : paceMs);
    return sent(moves, (index) => chance.around(usualMs(index), 0.4), chance);
  };
});

const poorConnection = script("Sends batches, as if its connection stalled", (chance) => {
  const paceMs = chance.between(330, 450);
  return ({ solved: { moves } }) => {
    const stallMs = (): number => (chance.happens(0.3) ? 0 : chance.between(800, 3000));
    let madeAt = chance.around(1800, 0.3);
    let sentAt = 0;
    const delay = (): number => {
      madeAt += chance.around(paceMs, 0.4);
      const waitMs = madeAt <= sentAt ? 0 : madeAt - sentAt + stallMs();
      sentAt += waitMs;
      return waitMs;
    };
    return sent(moves, delay, chance);
  };
});

const throwsGames = script("Gives up some games on purpose", (chance) => {
  const disguise = usualDisguise(chance);
  const thrownShare = chance.between(0.3, 0.6);
  return (deal) => {
    if (!chance.happens(thrownShare)) return disguised(disguise, chance)(deal);
    const { moves } = chance.pick(deal.sighted);
    const begun = moves.slice(0, Math.floor(chance.between(0.3, 0.8) * moves.length));
    return sent([...begun, RESIGN], (index) => chance.around(index === 0 ? 3000 : 900, 0.6), chance);
  };
});

const warmsUp = script("Starts slowly, and improves with each game", (chance) => {
  const disguise = usualDisguise(chance);
  const learning = chance.between(0.5, 0.7);
  return (deal, games) => {
    const rust = learning ** games;
    const paceMs = disguise.paceMs * (0.85 + 2 * rust);
    return disguised({ ...disguise, paceMs, mistakes: rust, undos: 0.05 * rust }, chance)(deal);
  };
});

const takesOver = script("Takes over after its author's own first games", (chance) => {
  const author = personWithHabits(chance.between(0.3, 0.7), WIRED, chance);
  const bot = disguised(usualDisguise(chance), chance);
  const byHand = 2 + chance.random.int(3);
  return (deal, games) => (games < byHand ? author({ ...deal, par: null }) : bot(deal));
});

const careful = script("Thinks at reveals, drifts in pace, and hurries the ending", (chance) => {
  const paceMs = chance.between(250, 330);
  return (deal) => {
    const { moves } = chance.happens(0.6) ? chance.pick(deal.blundered) : deal.solved;
    const todayMs = chance.around(paceMs, 0.12);
    let drift = 1;
    const delay = (index: number): number => {
      if (index === 0) return chance.around(2400, 0.4);
      if (moves[index]!.repeats && !moves[index - 1]!.reveals) return chance.around(170, 0.2);
      drift = drift ** 0.5 * chance.around(1, 0.22);
      const left = 1 - index / moves.length;
      const thoughtMs = chance.happens(0.2 * left) ? chance.around(800, 0.6) : 0;
      const readingMs = moves[index - 1]!.reveals ? chance.around(170, 0.4) : 0;
      return todayMs * drift * (0.8 + 0.4 * left) + thoughtMs + readingMs;
    };
    return sent(moves, delay, chance);
  };
});

export const PATIENT_SCRIPTS: readonly Script[] = [
  bellCurve,
  thinkingPauses,
  reactionTimes,
  targetTime,
  secondThoughts,
  poorConnection,
  throwsGames,
  warmsUp,
  takesOver,
  careful,
];
