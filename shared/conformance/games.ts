import { bytesToHex } from "@noble/hashes/utils.js";
import * as fc from "fast-check";
import { seededRandom } from "../contract/random.ts";
import type { Random } from "../contract/random.ts";
import { viewOf } from "../contract/rules.ts";
import type { GameTypes, Position, Step } from "../contract/rules.ts";
import type { Budget } from "../contract/solver.ts";
import { legalBoosters, NO_BOOSTERS } from "../session/boosters.ts";
import type { BoosterAction } from "../session/boosters.ts";
import { ensure } from "./compare.ts";
import type { Subject } from "./subject.ts";

type Action = GameTypes["action"];

export interface Turn {
  readonly before: Position;
  readonly action: Action;
  readonly step: Step;
}

export interface PlayedGame {
  readonly turns: readonly Turn[];
  /** From the deal to the last position. */
  readonly positions: readonly Position[];
  /** For a check's own choices. */
  readonly random: Random;
}

/** Long enough to get well into a game of patience, where random play may never end. */
const MAX_RANDOM_TURNS = 80;
/** The costly checks look at this many positions of each game. */
const SAMPLED_POSITIONS = 5;
const SEARCH_BYTES = 32 * 2 ** 20;
const SEARCH_CLOCK_READS = 20;

export const seeds = fc.noShrink(fc.noBias(fc.uint8Array({ minLength: 32, maxLength: 32 })).map(bytesToHex));

/** Runs out after so many questions, so that a search ends the same way on any machine. */
export function countedBudget(reads = SEARCH_CLOCK_READS): Budget {
  return { expired: () => reads-- <= 0, maxBytes: SEARCH_BYTES };
}

export async function forAll<Value>(
  { seed, runs }: Subject,
  values: fc.Arbitrary<Value>,
  check: (value: Value) => void,
): Promise<void> {
  await fc.assert(fc.property(values, check), {
    seed,
    numRuns: runs,
    plugins: [fc.defaultReporter({ includeErrorInReport: true })],
    noDefaultPlugins: true,
  });
}

/** Checks each preset and each of the probe's levels. The same seed always gives `start` the same deal. */
export async function forEachStart(
  subject: Subject,
  check: (start: () => Position, seed: string) => void,
): Promise<void> {
  const { game, probe } = subject;
  for (const [preset, { config }] of Object.entries(game.presets)) {
    await forAll(subject, fc.record({ preset: fc.constant(preset), seed: seeds }), ({ seed }) =>
      check(() => game.deal(game.configSchema.parse(config), seededRandom(seed)), seed),
    );
  }
  for (const [level, file] of probe.levels.entries()) {
    await forAll(subject, fc.record({ level: fc.constant(level), seed: seeds }), ({ seed }) =>
      check(() => game.level.toPosition(game.level.schema.parse(file)), seed),
    );
  }
}

/** Follows a line as far as it goes, and then plays at random. */
function play({ game }: Subject, start: Position, line: readonly Action[], random: Random): PlayedGame {
  const turns: Turn[] = [];
  let before = start;
  while (turns.length < line.length + MAX_RANDOM_TURNS && game.outcome(viewOf(game, before)) === null) {
    const legal = game.legalActions(viewOf(game, before));
    ensure(legal.length > 0, "play goes on, but no action is legal", before);
    const action = line[turns.length] ?? legal[random.int(legal.length)]!;
    const step = game.reduce(before, action);
    ensure(step.ok, "an action that should be legal was refused", action, step, before);
    turns.push({ before, action, step });
    before = step.position;
  }
  return { turns, positions: [start, ...turns.map(({ step }) => step.position)], random };
}

/** The game's own boosters that could be used here, each as if it were the only one allowed. */
export function boostersAt({ game }: Subject, position: Position): BoosterAction[] {
  return Object.keys(game.boosters ?? {}).flatMap((name) =>
    legalBoosters(game, { allowed: { [name]: 1 }, used: NO_BOOSTERS, timed: false }, position),
  );
}

export function boost({ game }: Subject, position: Position, action: BoosterAction, random: Random): Step {
  const { booster: name, target = 0 } = action;
  const booster = game.boosters![name]!;
  const step = booster.draw?.(position, random, target) ?? booster.apply?.(position, target);
  ensure(step !== undefined, "a booster needs either apply or draw", name);
  return step;
}

/**
 * Random play seldom reaches an endgame, so where the solver finds a win, that is played as well. A game
 * with boosters is also played on from one.
 */
export async function forEachGame(subject: Subject, check: (played: PlayedGame) => void): Promise<void> {
  await forEachStart(subject, (start, seed) => {
    const random = seededRandom(seed);
    const played = play(subject, start(), [], random);
    check(played);
    if (subject.game.boosters !== undefined) {
      const [position] = random.shuffled([...samplePositions(played), played.positions.at(-1)!]);
      const [action] = random.shuffled(boostersAt(subject, position!));
      if (action) check(play(subject, boost(subject, position!, action, random).position, [], random));
    }
    const solution = subject.solver?.solve(start(), countedBudget());
    if (solution?.verdict === "winnable") check(play(subject, start(), solution.actions, random));
  });
}

/** A few of a game's positions in which play goes on. */
export function samplePositions({ turns, random }: PlayedGame): Position[] {
  return random
    .shuffled(turns)
    .slice(0, SAMPLED_POSITIONS)
    .map(({ before }) => before);
}

/** The probe's actions as the server would pass them to the rules. */
export function actionsToTry({ game, probe }: Subject, position: Position): Action[] {
  return probe
    .actions(viewOf(game, position))
    .flatMap((action) => game.actionSchema.safeParse(action).data ?? []);
}
