import * as z from "zod/mini";
import type { LevelFormat } from "../../contract/game.ts";
import { tidied, tidyName } from "../../levels/tidy-name.ts";
import { reconcileHidden, uncovered } from "./hidden.ts";
import { tubesIdentity } from "./identity.ts";
import { rackForms } from "./level-forms.ts";
import { positionOf } from "./rules.ts";
import type { BallSort, BallSortLevel } from "./rules.ts";
import { MAX_TUBES } from "./tubes.ts";
import type { Rack } from "./tubes.ts";

const MAX_CAPACITY = 16;
const MAX_COLOR_LENGTH = 32;
export const DEFAULT_CAPACITY = 4;

export const capacitySchema = z.int().check(z.minimum(2), z.maximum(MAX_CAPACITY));

const colorSchema = z
  .string()
  .check(tidied(tidyName), z.minLength(1, "a colour needs a name"), z.maxLength(MAX_COLOR_LENGTH));

export const tubeSchema = z.array(colorSchema).check(z.maxLength(MAX_CAPACITY));

export const tubesFit = z.superRefine<Rack>(({ tubes, capacity }, context) => {
  tubes.forEach((tube, index) => {
    if (tube.length <= capacity) return;
    const message = `holds ${tube.length} balls, but the capacity is ${capacity}`;
    context.addIssue({ code: "custom", path: ["tubes", index], message });
  });
});

const colorsFillTubes = z.superRefine<Rack>(({ tubes, capacity }, context) => {
  const balls = tubes.flat();
  if (balls.length === 0)
    context.addIssue({ code: "custom", path: ["tubes"], message: "there are no balls" });
  for (const color of new Set(balls)) {
    const count = balls.filter((ball) => ball === color).length;
    if (count % capacity === 0) continue;
    const tube = tubes.findIndex((candidate) => candidate.includes(color));
    context.addIssue({
      code: "custom",
      path: ["tubes", tube, tubes[tube]!.indexOf(color)],
      message: `the count of ${JSON.stringify(color)} balls is ${count}, which does not fill tubes of ${capacity}`,
    });
  }
});

const rackSchema = z.object({
  capacity: z._default(capacitySchema, DEFAULT_CAPACITY),
  tubes: z.array(tubeSchema).check(z.maxLength(MAX_TUBES)),
  skipPureTubeToEmpty: z._default(z.boolean(), true),
  hidden: z.optional(z.boolean()),
  padding: z.optional(z.literal(false)),
});

export const levelFormat: LevelFormat<BallSort> = {
  marker: "tubes",
  aliases: {
    tubeCapacity: "capacity",
    tubeSize: "capacity",
    tubeHeight: "capacity",
    bottles: "tubes",
    emptyTubeCount: "emptyTubes",
    numEmptyTubes: "emptyTubes",
    emptyBottles: "emptyTubes",
    emptyCount: "emptyTubes",
    numEmpty: "emptyTubes",
    empties: "emptyTubes",
    freeTubes: "emptyTubes",
    colour: "color",
    colors: "balls",
    colours: "balls",
  },
  otherForms: rackForms(capacitySchema, {
    usualCapacity: DEFAULT_CAPACITY,
    maxCapacity: MAX_CAPACITY,
    maxTubes: MAX_TUBES,
  }),
  schema: z.pipe<z.ZodMiniType<BallSortLevel>, z.ZodMiniType<BallSortLevel, BallSortLevel>>(
    rackSchema,
    z.custom<BallSortLevel>().check(tubesFit, colorsFillTubes, z.overwrite(reconcileHidden)),
  ),
  toPosition: (level) => positionOf(level),
  fromPosition: (position) => ({ ...uncovered(position), hidden: position.secret !== null }),
  identity: ({ tubes, ...rules }) => JSON.stringify([tubesIdentity(tubes), { ...rules, padding: undefined }]),
};
