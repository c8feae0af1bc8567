import * as z from "zod/mini";
import type { ErrorTable } from "./error-table.ts";

export const CATALOGUE_LIMITS = {
  /** Room for 1,000 of the largest Pick-and-Match levels, pretty-printed. */
  bytes: 64 * 2 ** 20,
  levels: 20_000,
  levelsPerPack: 5000,
  packsPerGame: 200,
  /** Each ranked one is measured for some seconds, and keeps a pool of deals. */
  presetsPerGame: 50,
  boostersPerGame: 99,
  titleLength: 100,
  languages: 100,
  rankedSeconds: 86_400,
} as const;

const nameSchema = z
  .string()
  .check(z.regex(/^[a-z0-9-]{1,64}$/, "a name has 1 to 64 lower-case letters, digits and dashes"));

function byName<Value extends z.ZodMiniType>(
  value: Value,
  most: number,
  key: z.ZodMiniString<string> = nameSchema,
): z.ZodMiniRecord<z.ZodMiniString<string>, Value> {
  return z
    .record(key, value)
    .check(z.refine((entries) => Object.keys(entries).length <= most, `may have at most ${most} entries`));
}

const titleTextSchema = z
  .string()
  .check(
    z.trim(),
    z.minLength(1),
    z.maxLength(CATALOGUE_LIMITS.titleLength),
    z.regex(/^[^\p{Cc}\p{Cs}]*$/u, "must be one line of text"),
  );

const languageSchema = z
  .string()
  .check(z.regex(/^[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}$/i, "expected a language tag, such as en or pt-BR"));

/** One text, or a text for each language. */
export const titleSchema = z.union(
  [
    titleTextSchema,
    byName(titleTextSchema, CATALOGUE_LIMITS.languages, languageSchema).check(
      z.refine((texts) => Object.keys(texts).length > 0, "needs at least one language"),
    ),
  ],
  { error: 'expected a text, or texts by language such as {"en": "Tall", "de": "Hoch"}' },
);
export type Title = z.infer<typeof titleSchema>;

/** Which boosters are allowed, and how many of each in one game. */
const allowanceSchema = z.record(
  z.string(),
  z.int().check(z.minimum(0), z.maximum(CATALOGUE_LIMITS.boostersPerGame)),
);
export type BoosterAllowance = Readonly<z.infer<typeof allowanceSchema>>;

const thresholdSchema = z.number().check(z.minimum(0));

/** Any win earns one star. More take at most so many moves or seconds, or at least such a score. */
export const starsSchema = z
  .strictObject({
    by: z._default(z.enum(["moves", "seconds", "score"]), "moves"),
    two: thresholdSchema,
    three: thresholdSchema,
  })
  .check(
    z.refine(
      ({ by, two, three }) => (by === "score" ? three >= two : three <= two),
      "three stars cannot be easier to earn than two",
    ),
  );
export type StarThresholds = z.infer<typeof starsSchema>;

/** What a level file may say of itself, beside its game's own keys. */
export const levelLabelsSchema = z.object({ title: z.optional(titleSchema), stars: z.optional(starsSchema) });
export type LevelLabels = z.infer<typeof levelLabelsSchema>;

const presetEntrySchema = z.strictObject({
  title: z.optional(titleSchema),
  /** What is left out comes from the game's own preset of this name, or else from the game's defaults. */
  config: z.optional(z.record(z.string(), z.unknown())),
  /** Null offers it for practice only. */
  rankedSeconds: z.optional(
    z.nullable(z.int().check(z.minimum(1), z.maximum(CATALOGUE_LIMITS.rankedSeconds))),
  ),
  boosters: z.optional(allowanceSchema),
});
export type PresetEntry = z.infer<typeof presetEntrySchema>;

/** `in-order` opens a level once the one before it is won. */
const unlockSchema = z.enum(["in-order", "all"]);

/** Another pack of the same game, and the stars to earn in it. Without `stars`, all its levels must be won. */
const requirementSchema = z.strictObject({
  pack: nameSchema,
  stars: z.optional(z.int().check(z.minimum(1))),
});

export const packEntrySchema = z.strictObject({
  title: z.optional(titleSchema),
  levels: z
    .array(
      z.unknown(),
      "expected a list of levels; only `fairdeal catalogue` and createServer can read a folder",
    )
    .check(z.minLength(1), z.maxLength(CATALOGUE_LIMITS.levelsPerPack)),
  unlock: z._default(unlockSchema, "in-order"),
  requires: z.optional(requirementSchema),
  hints: z._default(z.boolean(), true),
  boosters: z._default(allowanceSchema, {}),
  /** Whether its levels may be played with no connection, and handed in later. */
  offline: z._default(z.boolean(), false),
});
export type PackEntry = z.infer<typeof packEntrySchema>;

export const gameEntrySchema = z.strictObject({
  title: z.optional(titleSchema),
  /** If left out, the game's own. */
  presets: z.optional(byName(presetEntrySchema, CATALOGUE_LIMITS.presetsPerGame)),
  defaultPreset: z.optional(nameSchema),
  packs: z.optional(byName(packEntrySchema, CATALOGUE_LIMITS.packsPerGame)),
});
export type GameEntry = z.infer<typeof gameEntrySchema>;

/** All that a server offers. */
export const catalogueSchema = z.strictObject({ games: z.record(z.string(), gameEntrySchema) });
export type CatalogueDocument = z.input<typeof catalogueSchema>;

/** `title` is the English text or else the first. `titles` is empty unless it was given by language. */
export const titledShape = { title: z.string(), titles: z.record(z.string(), z.string()) };

export const packSummarySchema = z.object({
  name: nameSchema,
  ...titledShape,
  levelCount: z.int(),
  unlock: unlockSchema,
  requires: z.nullable(requirementSchema),
  hints: z.boolean(),
  boosters: allowanceSchema,
  offline: z.boolean(),
});
export type PackSummary = z.infer<typeof packSummarySchema>;

const levelInfoSchema = z.object({
  /** Its place in the pack, from 1. */
  number: z.int(),
  /** Follows from how it plays, so it stays the same when levels are inserted, moved or retitled. */
  id: z.string(),
  ...titledShape,
  /** The length of the shortest win, where that is known. */
  par: z.nullable(z.int()),
  /** The percentage of its games that a simulated player wins. */
  winRate: z.number(),
  stars: starsSchema,
  timeLimitSeconds: z.nullable(z.number()),
});
export type LevelInfo = z.infer<typeof levelInfoSchema>;

export const packInfoSchema = z.extend(packSummarySchema, { levels: z.array(levelInfoSchema) });
export type PackInfo = z.infer<typeof packInfoSchema>;

export const CATALOGUE_ERRORS = {
  "catalogue.invalid": [400, "The catalogue has faults, so nothing was changed."],
  "catalogue.no_revision": [404, "The catalogue has no such revision."],
  "pack.unknown": [404, "This game has no such pack."],
} as const satisfies ErrorTable;
