import * as z from "zod/mini";

/** Enough to fix a file in one go, and few enough to read. */
const MAX_FAULTS_NAMED = 5;

export type Parsed<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly message: string };

/** Parses what a person wrote. A failure names each item at fault and the cause, in English. */
export function parseReadably<Value>(schema: z.ZodMiniType<Value>, data: unknown): Parsed<Value> {
  const parsed = schema.safeParse(data, { error: z.locales.en().localeError });
  if (parsed.success) return { ok: true, value: parsed.data };
  const { issues } = parsed.error;
  const faults = issues
    .slice(0, MAX_FAULTS_NAMED)
    .map(({ path, message }) => (path.length === 0 ? message : `${z.core.toDotPath(path)}: ${message}`));
  if (issues.length > faults.length) faults.push(`and ${issues.length - faults.length} more`);
  return { ok: false, message: faults.join("; ") };
}
