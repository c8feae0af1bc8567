import * as z from "zod/mini";

/** Several times any name with its spacing. Normalising a run of accents takes the square of its length. */
export const MAX_UNTIDY_LENGTH = 256;

/** A name in a level file, such as a colour's, apart from its letter case, width and spacing. */
export function tidyName(typed: string): string {
  return typed.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
}

/** Tidies a text. One that is too long for that is left as it is, for the checks that follow to refuse. */
export function tidied(tidy: (typed: string) => string): z.core.$ZodCheckOverwrite<string> {
  return z.overwrite((typed: string) => (typed.length > MAX_UNTIDY_LENGTH ? typed : tidy(typed)));
}
