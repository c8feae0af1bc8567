import { stringify } from "fast-check";
import { seededRandom } from "../contract/random.ts";
import { viewOf, withoutSecret } from "../contract/rules.ts";
import type { Position, Step } from "../contract/rules.ts";
import { boosterNameSchema } from "../protocol/aids.ts";
import { boosterNamesOf } from "../session/boosters.ts";
import type { BoosterAction } from "../session/boosters.ts";
import { ensure, ensurePlainJson, ensureSame, ensureSameButForNulls, isSame, keyOf } from "./compare.ts";
import { boost, boostersAt, forEachGame, samplePositions } from "./games.ts";
import type { PlayedGame } from "./games.ts";
import { twinOf } from "./secrecy.ts";
import type { Property, Subject } from "./subject.ts";

const SEED = "5".repeat(64);

/** Each booster that may be used in a few of each game's positions, its last among them. */
async function forEachUse(
  subject: Subject,
  check: (before: Position, action: BoosterAction, played: PlayedGame) => void,
): Promise<void> {
  if (subject.game.boosters === undefined) return;
  await forEachGame(subject, (played) => {
    for (const position of [...samplePositions(played), played.positions.at(-1)!]) {
      for (const action of boostersAt(subject, position)) check(position, action, played);
    }
  });
}

function stepOf(subject: Subject, position: Position, action: BoosterAction): Step {
  return boost(subject, position, action, seededRandom(SEED));
}

function shown({ game }: Subject, { position, events, revealed }: Step): unknown {
  return { view: viewOf(game, position), events, revealed };
}

/** The other checks also play on from a booster, so they cover the positions that it leads to. */
export const BOOSTER_PROPERTIES: Readonly<Record<string, Property>> = {
  async "a booster is pure, changes the position and conserves its pieces"(subject) {
    const { game, probe } = subject;
    const names = boosterNamesOf(game);
    ensure(new Set(names).size === names.length, "extraTime belongs to the session");
    for (const [name, { apply, draw, keepsOpen, rescues }] of Object.entries(game.boosters ?? {})) {
      ensure(boosterNameSchema.safeParse(name).success, "a booster's name is not one camelCase word", name);
      ensure(!apply !== !draw, "a booster needs either apply or draw", name);
      ensure(!keepsOpen || rescues !== undefined, "a booster keeps a game open, but rescues nothing", name);
    }
    await forEachUse(subject, (before, action) => {
      const printed = stringify(before);
      const step = stepOf(subject, before, action);
      ensure(stringify(before) === printed, "a booster changed a position that it was given", action);
      ensureSame(stepOf(subject, before, action), step, "one booster had two results");
      ensurePlainJson(shown(subject, step), "what a booster shows");
      const after = [...probe.pieces(step.position), ...(probe.removed?.(before, step) ?? [])];
      ensureSame(probe.pieces(before).toSorted(), after.sort(), `${keyOf(action)} changed the pieces`);
      // Chance may lay things out as they were.
      if (game.boosters![action.booster]!.draw === undefined)
        ensure(!isSame(step.position, before), "a booster was spent for nothing", action, before);
      if (game.outcome(before) !== null)
        ensure(
          game.outcome(step.position)?.outcome !== "lost",
          "a rescue left the game lost",
          action,
          before,
        );
    });
  },

  async "a booster is predicted, and tells of no piece that it does not reveal"(subject) {
    const { game } = subject;
    await forEachUse(subject, (before, action, { random }) => {
      const blind = withoutSecret(viewOf(game, before));
      ensureSame(
        boostersAt(subject, blind),
        boostersAt(subject, before),
        "a booster's use rests on the secret",
      );
      const step = stepOf(subject, before, action);
      if (game.boosters![action.booster]!.apply !== undefined) {
        const guess = shown(subject, stepOf(subject, blind, action));
        ensureSameButForNulls(guess, shown(subject, step), `${keyOf(action)} is mispredicted`);
      }
      if (step.revealed) return;
      const twin = stepOf(subject, twinOf(subject, before, random), action);
      ensureSame(shown(subject, twin), shown(subject, step), "a booster tells of hidden pieces");
    });
  },
};
