// A second model of honest people, made apart from `people.ts`, so that detection is not fitted to one idea of a person.
// What is marked "Data" comes from the same 14 people at Rush Hour. All else is an estimate, since that puzzle
// has no reveals, no clock and no helpful client.
import type { LogEntry } from "../../shared/session/session.ts";
import type { Chance } from "./chance.ts";
import { UNDO } from "./deals.ts";
import type { Line, Move, PlayedDeal } from "./deals.ts";
import { BAD, Connection, MOBILE, WIRED } from "./networks.ts";
import type { Network } from "./networks.ts";
import type { SimulatedPlayer } from "./scripts/script.ts";

/** Data: people's median waits run from 1,655 to 660 ms. The very best here take 64% of the quickest's time. */
const PACE_MS = { slowest: 1655, best: 660 * 0.64 };
/** Data: a person's quickest tenth of waits end near two thirds of their median. The rest is thought, with a long tail. */
const HAND_SHARE = 0.58;
const NETWORKS = [WIRED, WIRED, WIRED, MOBILE, MOBILE, BAD];

/** Skill is the second lowest of four draws: 1 in 9 is quicker than the quickest real person, and 1 in 270 is above 0.9. */
export function anyoneWithHabits(chance: Chance): SimulatedPlayer {
  const draws = Array.from({ length: 4 }, () => chance.between(0, 1)).sort((a, b) => a - b);
  return personWithHabits(draws[1]!, chance.pick(NETWORKS), chance);
}

function drawHabits(skill: number, chance: Chance) {
  const inShare = (share: number, low: number, high: number, otherwise = 0): number =>
    chance.happens(share) ? chance.between(low, high) : otherwise;
  return {
    /** Data: the logarithm of a person's waits deviates by 0.45 to 0.76, and is skewed by about 1. */
    thoughtSpread: chance.between(0.7, 1.25),
    /** Data: successive waits correlate by 0.25 in 2 of 14, and by 0.11 or less in the rest. */
    streakiness: inShare(0.2, 0.35, 0.6),
    /** Data: all quicken through a win, by 0.22 to 0.73 in the logarithm. That some do not is an estimate. */
    quickening: inShare(0.75, 0.2, 0.7),
    /** Data: most people's pace varies from game to game by 0.11 to 0.22, some of which is the luck of single waits. */
    moodSpread: chance.between(0.06, 0.18),
    /** Data: the first five games are up to 0.28 slower in the logarithm, and in 4 of 14 hardly at all. */
    coldness: inShare(0.7, 0.1, 0.5),
    /** Data: most people's usual first look is 2 to 7 of their median waits, and is seldom under one. */
    look: chance.around(2.4, 0.4),
    /** Data: 2 of 14 now and then begin within 300 ms. */
    blindStarts: inShare(0.15, 0.02, 0.1),
    /** Data: 4 of 14 study some puzzles for 10 to 100 s, and one of them met par in 36% of the longer wins. */
    studies: inShare(0.25, 0.1, 0.6),
    /** Data: 2 of 14 make one move in a hundred within 200 ms. */
    flicks: inShare(0.15, 0.01, 0.04),
    /** Data: up to 1.3% of a person's waits pass 10 s, and the longest is five minutes. */
    interruptions: inShare(0.5, 0.001, 0.006),
    /** The mean number of moves that are thought out together, and then played in a run. */
    planLength: inShare(0.3, 2, 6, 1),
    slips: inShare(0.6, 0, 0.05 * (1.1 - skill)),
    /** They play the best of this many of the simulated player's lines. */
    foresight: 1 + Math.floor(skill * chance.between(0, 5)),
    /** A client may send a whole stack for one tap, or send cards home by itself, one for each animation. */
    sendsStacks: chance.happens(0.35),
    sendsHome: chance.happens(0.3),
    animationMs: inShare(0.6, 40, 200),
    resignsSlowGames: chance.happens(0.1 + 0.2 * skill),
  };
}

const goesHome = ({ action }: Move): boolean =>
  action.type === "autoComplete" || (action as { to?: { zone?: string } }).to?.zone === "foundation";

/** `skill` runs from 0, the slowest real person, through 0.67, the quickest, to 1. */
export function personWithHabits(skill: number, network: Network, chance: Chance): SimulatedPlayer {
  const habits = drawHabits(skill, chance);
  const usualPaceMs = PACE_MS.slowest * (PACE_MS.best / PACE_MS.slowest) ** skill;
  let games = 0;
  let usualHalfwayMs: number | undefined;

  function chooseLine({ par, solved, sighted }: PlayedDeal, studied: boolean): Line {
    if (studied && par !== null && chance.happens(0.2 + 0.35 * skill)) return solved;
    const seen = Array.from({ length: habits.foresight + Number(studied) }, () => chance.pick(sighted));
    return seen.filter(({ won }) => won).sort((a, b) => a.moves.length - b.moves.length)[0] ?? seen[0]!;
  }

  /** A client sends home only the cards that nothing could still be built on, which is most of them. */
  const isAutomatic = (move: Move): boolean =>
    (habits.sendsStacks && move.repeats && move.action.type === "move") ||
    (habits.sendsHome && goesHome(move) && chance.happens(0.75));

  /** The thought for each move, moved to the start of its run. No plan reaches past a reveal. */
  function thoughts(moves: readonly Move[], automatic: readonly boolean[]): number[] {
    const result = moves.map(() => 0);
    let start = -1;
    let streak = 1;
    moves.forEach((move, index) => {
      if (moves[index - 1]?.reveals) start = -1;
      if (index === 0 || automatic[index]) return;
      if (start < 0 || chance.happens(1 / habits.planLength)) start = index;
      const kept = habits.streakiness;
      streak = streak ** kept * chance.around(1, habits.thoughtSpread * Math.sqrt(1 - kept ** 2));
      const stage = Math.exp(2 * habits.quickening * (0.5 - index / moves.length));
      result[start]! += (1 - HAND_SHARE) * streak * stage * (move.repeats ? 0.3 : 1);
    });
    return result;
  }

  return (deal) => {
    const paceMs = chance.around(
      usualPaceMs * Math.exp(habits.coldness * 0.75 ** games++),
      habits.moodSpread,
    );
    const studied = chance.happens(habits.studies);
    const { moves } = chooseLine(deal, studied);
    const automatic = moves.map((move, index) => index > 0 && isAutomatic(move));
    const thought = thoughts(moves, automatic);
    const connection = new Connection(network, chance);
    const log: LogEntry[] = [];
    let now = connection.delay() + (studied ? chance.around(25_000, 0.7) : 0);
    const send = ({ action }: Pick<Move, "action">, afterMs: number): LogEntry[] => {
      log.push({ action, at: connection.arrival((now += afterMs)) });
      return log;
    };
    const hand = (share = HAND_SHARE): number => chance.around(paceMs * share, 0.2);

    function wait(index: number): number {
      if (index === 0 && chance.happens(habits.blindStarts)) return hand(0.4);
      if (index === 0) return paceMs * (1 + chance.around(habits.look, 0.7));
      if (automatic[index]) return habits.animationMs;
      if (!moves[index - 1]!.reveals && chance.happens(habits.flicks)) return chance.between(25, 200);
      const awayMs = chance.happens(habits.interruptions) ? chance.around(20_000, 1) : 0;
      return hand(moves[index]!.repeats ? 0.4 : HAND_SHARE) + paceMs * thought[index]! + awayMs;
    }

    for (const [index, move] of moves.entries()) {
      if (index === Math.floor(moves.length / 2)) {
        const slow = now > (usualHalfwayMs ??= now);
        usualHalfwayMs += (now - usualHalfwayMs) / 4;
        if (slow && habits.resignsSlowGames) return send({ action: { type: "resign" } }, hand(2));
      }
      send(move, wait(index));
      // The hand is already on its way while the server names the piece.
      if (move.reveals) now = log.at(-1)!.at + connection.delay();
      else if (index < moves.length - 1 && !automatic[index] && chance.happens(habits.slips)) {
        send(UNDO, hand(1.3));
        send(move, hand(1.3));
      }
    }
    return log;
  };
}
