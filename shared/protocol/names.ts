import * as z from "zod/mini";
import { pageSizeSchema } from "./paging.ts";

/** As long as a name, with a star at each end. */
const MAX_WORD_LENGTH = 64;
const MAX_WORDS_AT_ONCE = 1000;

const wordSchema = z
  .string()
  .check(z.trim(), z.maxLength(MAX_WORD_LENGTH), z.regex(/^[^\p{Cc}\p{Cs}]*$/u, "expected one line of text"));
const wordsSchema = z._default(z.array(wordSchema).check(z.maxLength(MAX_WORDS_AT_ONCE)), []);

export const blockedWordsChangeSchema = z.strictObject({ add: wordsSchema, remove: wordsSchema });
export type BlockedWordsChange = z.input<typeof blockedWordsChangeSchema>;

export const blockedWordsChangedSchema = z.object({ added: z.int(), removed: z.int(), total: z.int() });
export type BlockedWordsChanged = z.infer<typeof blockedWordsChangedSchema>;

export const blockedWordsQuerySchema = z.strictObject({
  /** An earlier page's `next`. */
  cursor: z.optional(z.string().check(z.maxLength(4096), z.regex(/^\P{Cc}*$/u))),
  limit: pageSizeSchema,
});

export const blockedWordsPageSchema = z.object({ words: z.array(z.string()), next: z.nullable(z.string()) });
export type BlockedWordsPage = z.infer<typeof blockedWordsPageSchema>;
