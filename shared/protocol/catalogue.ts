import * as z from "zod/mini";
import { tidied } from "../levels/tidy-name.ts";
import { MAX_BOOSTERS_PER_GAME } from "./aids.ts";
import type { ErrorTable } from "./error-table.ts";
import { MODE_NAMES, MODES } from "./modes.ts";
import { pageSizeSchema, serialCursorSchema } from "./paging.ts";
import { idSchema, timeSchema } from "./scalars.ts";

export const CATALOGUE_LIMITS = {
  /** Room for 1,000 of the largest Pick-and-Match levels, pretty-printed. */
  bytes: 64 * 2 ** 20,
  levels: 20_000,
  levelsPerPack: 5000,
  packsPerGame: 200,
  /** Each ranked one is measured for some seconds, and keeps a pool of deals. */
  presetsPerGame: 50,
  titleLength: 100,
  languages: 100,
  rankedSeconds: 86_400,
  /** A result is entered in each. */
  leagues: 10,
  tiers: 50,
  /** A cohort is read and shown whole. */
  cohortSize: 100,
  bestResults: 100,
  gamesPerLeague: 200,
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

const titleTextSchema = z.string().check(
  z.trim(),
  tidied((text) => text.normalize()),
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

/** Which boosters are allowed, and how many of each in one game. Their names are checked against the game. */
const allowanceSchema = z.record(z.string(), z.int().check(z.minimum(0), z.maximum(MAX_BOOSTERS_PER_GAME)));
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

export const presetEntrySchema = z.strictObject({
  title: z.optional(titleSchema),
  /** What is left out comes from the game's own preset of this name, or else from its default preset. */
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
export const requirementSchema = z.strictObject({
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
    .check(z.minLength(1, "has no levels"), z.maxLength(CATALOGUE_LIMITS.levelsPerPack)),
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

/**
 * A level can be learnt by heart, and a match's score would tell a rival who has yet to finish what to beat,
 * so neither earns league points.
 */
export const LEAGUE_MODES = MODE_NAMES.filter((mode) => MODES[mode].rankedDeal && !MODES[mode].match);

function countBetween(least: number, most: number): z.ZodMiniInt {
  return z.int().check(z.minimum(least), z.maximum(most));
}

export const tierEntrySchema = z.strictObject({ name: nameSchema, title: z.optional(titleSchema) });

const USUAL_TIERS = ["Bronze", "Silver", "Gold", "Platinum", "Diamond"];
const HOURS_IN_A_YEAR = 8760;

export const leagueEntrySchema = z.strictObject({
  title: z.optional(titleSchema),
  /** From the lowest, in which everybody starts. */
  tiers: z._default(
    z.array(tierEntrySchema).check(z.minLength(1), z.maxLength(CATALOGUE_LIMITS.tiers)),
    USUAL_TIERS.map((title) => ({ name: title.toLowerCase(), title })),
  ),
  cohortSize: z._default(countBetween(2, CATALOGUE_LIMITS.cohortSize), 30),
  /** How many of a full cohort go up, and how many down. By default, as 7 and 5 are to 30. */
  promote: z.optional(countBetween(0, CATALOGUE_LIMITS.cohortSize)),
  demote: z.optional(countBetween(0, CATALOGUE_LIMITS.cohortSize)),
  /** A cron pattern of when periods begin. This and the next two are the server's own by default. */
  schedule: z.optional(z.string().check(z.maxLength(CATALOGUE_LIMITS.titleLength))),
  timeZone: z.optional(z.string().check(z.trim(), z.maxLength(CATALOGUE_LIMITS.titleLength))),
  reviewHours: z.optional(z.number().check(z.minimum(0), z.maximum(HOURS_IN_A_YEAR))),
  /** A player's points are the sum of this many of their best scores. */
  bestResults: z._default(countBetween(1, CATALOGUE_LIMITS.bestResults), 10),
  modes: z._default(
    z.array(z.enum(LEAGUE_MODES)).check(z.minLength(1), z.maxLength(MODE_NAMES.length)),
    LEAGUE_MODES,
  ),
  /** Each is a game, or one preset as in `klondike/draw-3`. All, by default. */
  games: z.optional(z.array(z.string()).check(z.minLength(1), z.maxLength(CATALOGUE_LIMITS.gamesPerLeague))),
});
export type LeagueEntry = z.infer<typeof leagueEntrySchema>;

/** All that a server offers. */
export const catalogueSchema = z.strictObject({
  /** For editors. */
  $schema: z.optional(z.string()),
  games: z
    .record(z.string(), gameEntrySchema)
    .check(z.refine((games) => Object.keys(games).length > 0, "lists no game, so nothing would be offered")),
  /** If left out, the built-in weekly league. */
  leagues: z.optional(byName(leagueEntrySchema, CATALOGUE_LIMITS.leagues)),
});
export type CatalogueDocument = z.input<typeof catalogueSchema>;

/** `title` is the English text or else the first. `titles` is empty unless it was given by language. */
export const titledShape = { title: z.string(), titles: z.record(z.string(), z.string()) };

export const presetInfoSchema = z.object({
  name: nameSchema,
  /** From 1. Each way that a preset has played has an edition, with boards and ratings of its own. */
  edition: z.int(),
  ...titledShape,
  config: z.unknown(),
  /** The time limit of competitive play. Null for a preset whose deals are unproven: practice only. */
  rankedSeconds: z.nullable(z.number()),
  boosters: allowanceSchema,
});
export type PresetInfo = z.infer<typeof presetInfoSchema>;

/** In a query. By default the edition in force, or the last one of a retired preset. */
export const editionQuerySchema = z.optional(z.pipe(z.coerce.number(), z.int().check(z.minimum(1))));

export const editionListSchema = z.object({
  editions: z.array(z.extend(presetInfoSchema, { offered: z.boolean() })),
});
export type EditionList = z.infer<typeof editionListSchema>;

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

export const levelInfoSchema = z.object({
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

export const catalogueFaultSchema = z.object({
  /** The keys and indexes that lead to it in the document. */
  path: z.array(z.union([z.string(), z.int()])),
  /** The same as text, such as `games.ball-sort.packs.world-1.levels[3]`. */
  place: z.string(),
  cause: z.string(),
});
export type CatalogueFault = z.infer<typeof catalogueFaultSchema>;

const changeSchema = z.object({
  /** Null for a league. */
  game: z.nullable(z.string()),
  kind: z.enum(["game", "preset", "pack", "league"]),
  name: z.string(),
  change: z.enum(["added", "changed", "retired"]),
  /** Whether the preset, or some level of the pack, starts on empty boards. */
  newBoards: z.boolean(),
  /** For people to read. */
  detail: z.string(),
});
export type Change = z.infer<typeof changeSchema>;

export const publicationSchema = z.object({
  /** The one in force now. A dry run, or a document that changes nothing, makes no new one. */
  revision: z.int(),
  published: z.boolean(),
  changes: z.array(changeSchema),
  /** What was passed over, such as the keys that an editor leaves in a level. */
  warnings: z.array(catalogueFaultSchema),
  /** How many were new. The others were known from before. */
  measured: z.object({ presets: z.int(), levels: z.int() }),
});
export type Publication = z.infer<typeof publicationSchema>;

const MAX_NOTE_LENGTH = 500;

export const publishQuerySchema = z.strictObject({
  /** For the history and the audit log. */
  note: z.optional(z.string().check(z.maxLength(MAX_NOTE_LENGTH), z.regex(/^[^\p{Cc}\p{Cs}]*$/u))),
  /** A random name, by which its progress can be read while the request is waiting. */
  progress: z.optional(idSchema),
});

export const progressSchema = z.object({
  /** `none` before it has begun and after it has ended. */
  step: z.enum(["none", "reading", "measuring", "proving", "storing"]),
  /** Of this step's presets or levels. A preset that is partly measured counts in part. */
  done: z.number(),
  total: z.int(),
});
export type Progress = z.infer<typeof progressSchema>;

/** 0 is what a server offers with nothing published. */
const revisionNumberSchema = z.int().check(z.minimum(0), z.maximum(2 ** 31 - 1));

export const rollbackSchema = z.strictObject({
  revision: revisionNumberSchema,
  dryRun: z._default(z.boolean(), false),
});

export const documentQuerySchema = z.strictObject({
  /** By default the one in force. */
  revision: z.optional(z.pipe(z.coerce.number(), revisionNumberSchema)),
});

const revisionSchema = z.object({
  revision: z.int(),
  at: timeSchema,
  /** `start` is a server's `catalogue` option. */
  origin: z.enum(["request", "start", "rollback"]),
  note: z.nullable(z.string()),
  changes: z.array(changeSchema),
});
export type Revision = z.infer<typeof revisionSchema>;

export const revisionsQuerySchema = z.strictObject({
  cursor: z.optional(serialCursorSchema("not the history's cursor")),
  limit: pageSizeSchema,
});
export type RevisionsQuery = z.infer<typeof revisionsQuerySchema>;

export const revisionPageSchema = z.object({
  revisions: z.array(revisionSchema),
  next: z.nullable(z.string()),
});
export type RevisionPage = z.infer<typeof revisionPageSchema>;

export const CATALOGUE_ERRORS = {
  "catalogue.invalid": [400, "The catalogue has faults, so nothing was changed."],
  "catalogue.no_revision": [404, "The catalogue has no such revision."],
  "pack.unknown": [404, "This game has no such pack."],
} as const satisfies ErrorTable;
