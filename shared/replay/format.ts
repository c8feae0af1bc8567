import canonicalize from "canonicalize";
import * as z from "zod/mini";
import { DIFFICULTIES } from "../contract/solver.ts";
import { aidsSchema, allowanceSchema } from "../protocol/aids.ts";
import { starsSchema } from "../protocol/catalogue.ts";
import { MAX_SESSION_ACTIONS } from "../protocol/limits.ts";
import { MODE_NAMES } from "../protocol/modes.ts";
import { publicKeySchema } from "../protocol/proof.ts";
import { idSchema, slugSchema } from "../protocol/scalars.ts";
import { STATUSES } from "../protocol/sessions.ts";

export const REPLAY_FORMAT = "fairdeal-replay";
export const FORMAT_VERSION = 1;

const hex256 = z.string().check(z.regex(/^[0-9a-f]{64}$/));
const whole = z.int().check(z.minimum(0));

export const replaySchema = z.strictObject({
  format: z.literal(REPLAY_FORMAT),
  formatVersion: z.literal(FORMAT_VERSION),
  rulesVersion: whole,
  /** The edition of the standard score. Left out, it is the first. */
  scoring: z.optional(whole),
  sessionId: idSchema,
  playerId: idSchema,
  game: slugSchema,
  preset: slugSchema,
  /** Of the preset. Left out, it is the first. */
  edition: z.optional(whole),
  mode: z.enum(MODE_NAMES),
  contestId: z.nullable(z.string()),
  level: z.nullable(z.union([z.int(), z.string()])),
  /** These two are for a campaign. */
  pack: z.optional(slugSchema),
  levelId: z.optional(idSchema),
  starThresholds: z.optional(starsSchema),
  /** It was played on the device, which had its hidden pieces, and it has no times. */
  offline: z.optional(z.literal(true)),
  difficulty: z.nullable(z.enum(DIFFICULTIES)),
  deal: z.union([
    z.strictObject({ seed: hex256, config: z.unknown() }),
    z.strictObject({ level: z.unknown() }),
  ]),
  /** The session's own seed, where its deal has none that is secret. */
  seed: z.optional(hex256),
  /** What the player was given at the start: the hash of that seed, or else of the deal's. Null if it has neither. */
  commitment: z.nullable(hex256),
  par: z.nullable(whole),
  timeLimitMs: z.nullable(whole),
  /** How far outages moved the deadline, if they did. */
  extensionMs: z.optional(whole),
  /** The boosters that were allowed, if any. */
  boosters: z.optional(allowanceSchema),
  actions: z.array(z.looseObject({ type: z.string() })).check(z.maxLength(MAX_SESSION_ACTIONS)),
  /** When each action arrived, in milliseconds on the session's clock. */
  times: z.array(whole).check(z.maxLength(MAX_SESSION_ACTIONS)),
  result: z.strictObject({
    outcome: z.enum(["won", "lost"]),
    reason: z.string(),
    score: z.int(),
    moves: whole,
    undos: whole,
    elapsedMs: whole,
    finishedAt: whole,
    status: z.enum(STATUSES),
    /** Outside a campaign, left out where there were none. */
    aids: z.optional(aidsSchema),
    stars: z.optional(whole),
  }),
  /** This and the key that checks it are null unless the result is accepted. */
  receipt: z.nullable(z.string()),
  key: z.nullable(publicKeySchema),
});
export type Replay = z.infer<typeof replaySchema>;

/** What the receipt's hash covers. The receipt covers its own key, by naming its thumbprint. */
export type ReplayContent = Omit<Replay, "receipt" | "key">;

/** The text whose SHA-256 a receipt names: RFC 8785, so spacing and key order do not count. */
export function canonicalText({ actions, times, ...rest }: ReplayContent): string {
  // The two long lists sort first and last, and a stored log repeats a few action objects many times.
  const texts = new Map([...new Set(actions)].map((action) => [action, canonicalize(action)]));
  const played = actions.map((action) => texts.get(action)).join();
  return `{"actions":[${played}],${canonicalize(rest)!.slice(1, -1)},"times":[${times.join()}]}`;
}
