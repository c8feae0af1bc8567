import * as z from "zod/mini";

/** Enough to fix a file in one go, and few enough to read. */
const MAX_FAULTS_NAMED = 5;
/** A fault may quote the input, which can be of any length. */
const MAX_FAULT_LENGTH = 300;

export type Parsed<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly message: string };

export function shortened(text: string, most: number): string {
  // Never between the halves of a surrogate pair.
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Parses what a person wrote. A failure names each item at fault and the cause, in English. */
export function parseReadably<Value>(schema: z.ZodMiniType<Value>, data: unknown): Parsed<Value> {
  const parsed = schema.safeParse(data, { error: z.locales.en().localeError });
  if (parsed.success) return { ok: true, value: parsed.data };
  const { issues } = parsed.error;
  const faults = issues
    .slice(0, MAX_FAULTS_NAMED)
    .map(({ path, message }) => (path.length === 0 ? message : `${z.core.toDotPath(path)}: ${message}`))
    .map((fault) => shortened(fault, MAX_FAULT_LENGTH));
  if (issues.length > faults.length) faults.push(`and ${issues.length - faults.length} more`);
  return { ok: false, message: faults.join("; ") };
}
