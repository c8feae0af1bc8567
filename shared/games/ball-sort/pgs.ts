import * as z from "zod/mini";
import type { PgsFormat } from "../../contract/game.ts";
import type { Position } from "../../contract/rules.ts";
import { capacitySchema, DEFAULT_CAPACITY, tubeSchema, tubesFit } from "./level.ts";
import { ballSortRules, positionOf } from "./rules.ts";
import type { BallSort } from "./rules.ts";
import { MAX_TUBES } from "./tubes.ts";

const stateSchema = z.strictObject({
  tubes: z.array(z.strictObject({ id: z.optional(z.int()), balls: tubeSchema })).check(
    z.maxLength(MAX_TUBES),
    z.refine(
      (tubes) => tubes.every(({ id }, index) => (id ?? index) === index),
      "ids must count up from 0, because moves name a tube by its place",
    ),
  ),
  tubeCapacity: z._default(capacitySchema, DEFAULT_CAPACITY),
  moves: z._default(z.int().check(z.minimum(0)), 0),
  skipPureTubeToEmpty: z._default(z.boolean(), true),
});

function toPosition(state: z.output<typeof stateSchema>): Position<BallSort> {
  const { tubeCapacity: capacity, skipPureTubeToEmpty, moves } = state;
  return positionOf({ tubes: state.tubes.map(({ balls }) => balls), capacity, skipPureTubeToEmpty }, moves);
}

export const pgsFormat: PgsFormat<BallSort> = {
  gameplayType: "ball_sort",
  initialState: z.pipe(
    z.pipe(stateSchema, z.transform(toPosition)),
    z.custom<Position<BallSort>>().check(tubesFit),
  ),
  observe(position, refusal) {
    const outcome = ballSortRules.outcome(position)?.outcome;
    return {
      tubes: position.tubes.map((balls, id) => ({ id, balls })),
      tubeCapacity: position.capacity,
      moves: position.moves,
      win: outcome === "won",
      deadlock: outcome === "lost",
      stuck: position.stuck,
      validMoves: ballSortRules.legalActions(position),
      moveRejected: refusal !== null,
      refusal,
    };
  },
};
