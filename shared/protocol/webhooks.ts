import * as z from "zod/mini";
import { feedCursorSchema, feedExtrasSchema, FEED_EXTRAS } from "./feed.ts";
import type { FeedOutcome, FeedResult } from "./feed.ts";
import type { OutcomeKind } from "./outcomes.ts";
import { idSchema, timeSchema } from "./scalars.ts";

const MAX_URL_LENGTH = 2000;

export const newWebhookSchema = z.strictObject({
  url: z
    .string()
    .check(
      z.trim(),
      z.maxLength(MAX_URL_LENGTH),
      z.url({ protocol: /^https?$/, error: "expected an address such as https://example.com/fairdeal" }),
      z.regex(/^(?![^/]*\/\/[^/?#]*@)/, "leave out the name and password, since each message is signed"),
    ),
  results: z._default(z.boolean(), true).check(z.describe("False sends only outcomes.")),
  include: z._default(feedExtrasSchema.check(z.maxLength(FEED_EXTRAS.length)), []),
  cursor: z.optional(feedCursorSchema).check(z.describe("Where in the feed to begin. Its end, by default.")),
});
export type NewWebhook = z.input<typeof newWebhookSchema>;

export const resumeWebhookSchema = z.strictObject({
  cursor: z
    .optional(feedCursorSchema)
    .check(z.describe("Goes on from there, to skip or to repeat messages.")),
});

export const webhookSchema = z.object({
  id: idSchema,
  url: z.string(),
  results: z.boolean(),
  include: feedExtrasSchema,
  createdAt: timeSchema,
  /** A `failing` one is tried again by itself. A `paused` one waits to be resumed. */
  state: z.enum(["working", "failing", "paused"]),
  /** Its place in the feed: all up to here has been delivered. */
  cursor: z.string(),
  /** How many of the feed's entries it has yet to go through, those that it leaves out included. */
  behind: z.int(),
  deliveredAt: z.nullable(timeSchema),
  /** In a row. */
  failures: z.int(),
  /** Why it is failing or paused. */
  problem: z.nullable(z.string()),
  retryAt: z.nullable(timeSchema),
});
export type Webhook = z.infer<typeof webhookSchema>;

export const issuedWebhookSchema = z.extend(webhookSchema, {
  secret: z.string().check(z.describe("Verifies its messages. Shown only here.")),
});
export type IssuedWebhook = z.infer<typeof issuedWebhookSchema>;

export const webhookListSchema = z.object({ webhooks: z.array(webhookSchema) });
export type WebhookList = z.infer<typeof webhookListSchema>;

/** A message's body. `timestamp` is when the item was recorded, in ISO 8601. */
export type WebhookMessage = { timestamp: string } & (
  | { type: `result.${FeedResult["status"]}`; data: FeedResult }
  | { type: `${OutcomeKind}.${"decided" | "amended" | "withdrawn"}`; data: FeedOutcome }
);
