import * as z from "zod/mini";
import { tidied } from "../levels/tidy-name.ts";

/** Such as `DE`, `eu-west` or `广东`. Letter case makes no difference. */
export const segmentSchema = z.string().check(
  z.maxLength(64),
  z.trim(),
  tidied((text) => text.normalize()),
  z.regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _.-]*$/u,
    "a segment has letters, digits, spaces, dots, dashes and underscores",
  ),
);

const segmentOrNone = z.nullable(segmentSchema);

export const segmentChoiceSchema = z.strictObject({ segment: segmentOrNone });

export const playerSegmentSchema = z.object({
  /** The latest that the studio has given. */
  segment: segmentOrNone,
  /** The one that a result counts in now, on each kind of board. */
  boards: z.object({
    daily: segmentOrNone,
    weekly: segmentOrNone,
    seasonal: segmentOrNone,
    "all-time": segmentOrNone,
  }),
});
export type PlayerSegment = z.infer<typeof playerSegmentSchema>;
