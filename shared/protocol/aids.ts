import * as z from "zod/mini";

/** Far more than any level wants. It bounds how much a game can grow: its tubes, its tray and its time. */
export const MAX_BOOSTERS_PER_GAME = 99;

export const boosterNameSchema = z.string().check(z.regex(/^[a-z][A-Za-z0-9]{0,31}$/));

/** Strict, since a misspelt target would spend the booster on the default one. */
export const boosterActionSchema = z.strictObject({
  type: z.literal("booster"),
  booster: boosterNameSchema,
  target: z.exactOptional(z.int()),
});

export const boosterCountsSchema = z.record(boosterNameSchema, z.int().check(z.minimum(0)));

/** Which boosters one game allows, and how many of each. */
export const allowanceSchema = z.record(
  boosterNameSchema,
  z.int().check(z.minimum(0), z.maximum(MAX_BOOSTERS_PER_GAME)),
);

/** The help that a player had in one session. */
export const aidsSchema = z.strictObject({
  hints: z.int().check(z.minimum(0)),
  /** Only those that were used. */
  boosters: boosterCountsSchema,
});
export type Aids = z.infer<typeof aidsSchema>;

export function isAided({ hints, boosters }: Aids): boolean {
  return hints > 0 || Object.keys(boosters).length > 0;
}
