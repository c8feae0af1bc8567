import { pairUp } from "../rooms/pairing.ts";
import type { Seeker } from "../rooms/pairing.ts";
import { isProvisional, rate, UNRATED } from "../server/competition/ratings/glicko.ts";
import { seededRandom } from "../shared/contract/random.ts";
import type { Random } from "../shared/contract/random.ts";
import { figure, markdownTable, median, percentile } from "./report.ts";

const SEED = "5eed".repeat(16);
/** The standard deviation of the simulated players' strengths, in rating points. */
const SPREAD = 300;
/** As on the server. */
const PASS_EVERY_MS = 1000;

interface Recovery {
  readonly duels: number;
  /** Spearman's, between strength and rating. */
  readonly correlation: number;
  readonly medianError: number;
  /** The share of players whose rating is provisional. */
  readonly provisional: number;
}

interface Pairings {
  readonly waitsMs: number[];
  readonly gaps: number[];
}

export async function benchPairing({ quick }: { quick: boolean }): Promise<string> {
  const players = quick ? 200 : 2000;
  const samples = quick ? 10_000 : 100_000;
  const outcomes = ["Wait, median / p99 s", "Rating gap, median / p99"];
  return [
    `Ratings of ${players} simulated players of known strength, each round paired by the queue:`,
    markdownTable(
      ["Duels each", "Rank correlation with strength", "Median error, points", "Provisional"],
      orderRecovered(players, [5, 10, 20, 50, 100]).map((row) => [
        row.duels,
        row.correlation.toFixed(3),
        figure(row.medianError),
        `${Math.round(row.provisional * 100)}%`,
      ]),
    ),
    "Simulated players who queue within one second, with nobody after them:",
    markdownTable(
      ["Queued", ...outcomes, "One pass, ms of CPU"],
      [10, 100, 1000, 10_000].map((size) => [
        size,
        ...summary(crowds(size, samples)),
        timePasses(size, samples),
      ]),
    ),
    "Simulated players who arrive one by one, with a pass after each and every second:",
    markdownTable(
      ["Arrivals a minute", ...outcomes],
      [6, 60, 600].map((perMinute) => [perMinute, ...summary(trickle(perMinute, samples / 10))]),
    ),
  ].join("\n\n");
}

/** Everyone starts unrated. A duel is won with the probability that Elo's formula gives the two strengths. */
export function orderRecovered(count: number, checkpoints: readonly number[]): Recovery[] {
  const random = seededRandom(SEED);
  const players = Array.from({ length: count }, (_, index) => ({
    playerId: String(index),
    strength: strength(random),
    skill: UNRATED,
    lastOpponent: null as string | null,
  }));
  const report: Recovery[] = [];
  for (let duels = 1; duels <= Math.max(...checkpoints); duels++) {
    const queue = players.map((player) => ({
      ...player,
      player,
      rating: player.skill.rating,
      joinedAt: random.int(PASS_EVERY_MS),
    }));
    drain(queue, (a, b) => {
      const points = Number(uniform(random) < 1 / (1 + 10 ** ((b.strength - a.strength) / 400)));
      a.player.skill = rate(a.skill, [{ opponent: b.skill, points }]);
      b.player.skill = rate(b.skill, [{ opponent: a.skill, points: 1 - points }]);
      [a.player.lastOpponent, b.player.lastOpponent] = [b.playerId, a.playerId];
    });
    if (!checkpoints.includes(duels)) continue;
    const squaredShifts = players
      .toSorted((a, b) => a.strength - b.strength)
      .map(({ skill }, trueRank) => ({ skill, trueRank }))
      .sort((a, b) => a.skill.rating - b.skill.rating)
      .reduce((sum, { trueRank }, rank) => sum + (trueRank - rank) ** 2, 0);
    report.push({
      duels,
      correlation: 1 - (6 * squaredShifts) / (count * (count ** 2 - 1)),
      medianError: median(players.map((player) => Math.abs(player.skill.rating - player.strength))),
      provisional: players.filter(({ skill }) => isProvisional(skill)).length / count,
    });
  }
  return report;
}

type OnPair<S> = (a: S, b: S, now: number) => void;

/** Gives those who are left waiting. */
function pass<S extends Seeker>(queue: readonly S[], now: number, onPair: OnPair<S>): S[] {
  const pairs = pairUp(queue, now);
  for (const [a, b] of pairs) onPair(a, b, now);
  const paired = new Set(pairs.flat());
  return queue.filter((seeker) => !paired.has(seeker));
}

function drain<S extends Seeker>(queue: readonly S[], onPair: OnPair<S>): void {
  for (let now = PASS_EVERY_MS; queue.length > 1; now += PASS_EVERY_MS) queue = pass(queue, now, onPair);
}

function recordInto({ waitsMs, gaps }: Pairings): OnPair<Seeker> {
  return (a, b, now) => {
    waitsMs.push(now - a.joinedAt, now - b.joinedAt);
    gaps.push(Math.abs(a.rating - b.rating));
  };
}

function crowds(size: number, samples: number): Pairings {
  const random = seededRandom(SEED);
  const pairings: Pairings = { waitsMs: [], gaps: [] };
  while (pairings.waitsMs.length < samples) drain(crowd(size, random), recordInto(pairings));
  return pairings;
}

function trickle(perMinute: number, arrivals: number): Pairings {
  const random = seededRandom(SEED);
  const pairings: Pairings = { waitsMs: [], gaps: [] };
  const record = recordInto(pairings);
  let queue: Seeker[] = [];
  for (let index = 0, now = 0, tick = 0; index < arrivals; index++) {
    now -= (Math.log(uniform(random)) * 60_000) / perMinute;
    for (; tick < now; tick += PASS_EVERY_MS) queue = pass(queue, tick, record);
    queue = pass([...queue, seeker(index, now, random)], now, record);
  }
  return pairings;
}

/** The mean of many passes, since the system counts CPU time in ticks. */
function timePasses(size: number, samples: number): string {
  const random = seededRandom(SEED);
  const queues = Array.from({ length: (3 * samples) / size }, () => crowd(size, random));
  const before = process.threadCpuUsage();
  for (const queue of queues) pairUp(queue, PASS_EVERY_MS);
  const { user, system } = process.threadCpuUsage(before);
  return figure((user + system) / 1000 / queues.length);
}

function summary({ waitsMs, gaps }: Pairings): string[] {
  const waits = waitsMs.map((ms) => Math.round(ms / 100) / 10);
  return [waits, gaps].map((values) => `${figure(median(values))} / ${figure(percentile(values, 0.99))}`);
}

function crowd(size: number, random: Random): Seeker[] {
  return Array.from({ length: size }, (_, index) => seeker(index, random.int(PASS_EVERY_MS), random));
}

function seeker(index: number, joinedAt: number, random: Random): Seeker {
  return { playerId: String(index), rating: Math.round(strength(random)), joinedAt, lastOpponent: null };
}

/** Normally distributed, by the Box-Muller transform. */
function strength(random: Random): number {
  const radius = Math.sqrt(-2 * Math.log(uniform(random)));
  return UNRATED.rating + SPREAD * radius * Math.cos(2 * Math.PI * uniform(random));
}

/** Above 0 and below 1. */
function uniform(random: Random): number {
  return (random.int(2 ** 30) + 0.5) / 2 ** 30;
}
