import * as z from "zod/mini";

/** A pack's difficulty, level by level. `problem` says that a level is trivial, a duplicate or out of order. */
export const packCurveSchema = z.object({
  title: z.string(),
  levels: z.array(
    z.object({
      title: z.string(),
      par: z.nullable(z.int()),
      winRate: z.number(),
      problem: z.optional(z.string()),
    }),
  ),
});
export type PackCurve = z.infer<typeof packCurveSchema>;
