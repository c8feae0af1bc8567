import * as z from "zod/mini";

export const MAX_PAGE_SIZE = 100;
const DEFAULT_PAGE_SIZE = 20;

/** A list's `limit`. */
export function pageSizeUpTo(most: number, usual = DEFAULT_PAGE_SIZE): z.ZodMiniDefault<z.ZodMiniNumber> {
  return z._default(z.coerce.number().check(z.int(), z.minimum(1), z.maximum(most)), usual);
}

export const pageSizeSchema = pageSizeUpTo(MAX_PAGE_SIZE);

/** The cursor of a list that is in the order of a serial number. */
export function serialCursorSchema(error: string): z.ZodMiniString<string> {
  return z.string().check(z.regex(/^\d{1,15}$/, error));
}
