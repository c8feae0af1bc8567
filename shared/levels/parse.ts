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

/** Something wrong in what a person wrote. */
export interface Fault {
  /** Such as `tubes[2][0]`, or empty for the whole. */
  readonly place: string;
  readonly cause: string;
}

export type Checked<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly faults: readonly Fault[] };

export function faultAt(path: readonly PropertyKey[], cause: string): Fault {
  return {
    place: shortened(z.core.toDotPath(path), MAX_FAULT_LENGTH),
    cause: shortened(cause, MAX_FAULT_LENGTH),
  };
}

export function describeFault({ place, cause }: Fault): string {
  return shortened(place === "" ? cause : `${place}: ${cause}`, MAX_FAULT_LENGTH);
}

/** The first few faults, on one line. */
export function describeFaults(faults: readonly Fault[]): string {
  const named = faults.slice(0, MAX_FAULTS_NAMED).map(describeFault);
  if (faults.length > named.length) named.push(`and ${faults.length - named.length} more`);
  return named.join("; ");
}

function isWrongKind({ code, path }: z.core.$ZodIssue): boolean {
  return path.length === 0 && ["invalid_type", "invalid_value", "invalid_union"].includes(code);
}

/** Where a value is of the kind that just one option of a union takes, the fault is the one inside that option. */
function faultsOf(issue: z.core.$ZodIssue, outer: readonly PropertyKey[]): Fault[] {
  const path = [...outer, ...issue.path];
  const tried = issue.code === "invalid_union" ? issue.errors.filter((each) => !each.some(isWrongKind)) : [];
  return tried.length === 1
    ? tried[0]!.flatMap((inner) => faultsOf(inner, path))
    : [faultAt(path, issue.message)];
}

/** Parses what a person wrote. A failure has each item at fault and the cause, in English. */
export function parseWithFaults<Value>(schema: z.ZodMiniType<Value>, data: unknown): Checked<Value> {
  const parsed = schema.safeParse(data, { error: z.locales.en().localeError });
  if (parsed.success) return { ok: true, value: parsed.data };
  return { ok: false, faults: parsed.error.issues.flatMap((issue) => faultsOf(issue, [])) };
}

/** As `parseWithFaults`, with the faults as one message. */
export function parseReadably<Value>(schema: z.ZodMiniType<Value>, data: unknown): Parsed<Value> {
  const parsed = parseWithFaults(schema, data);
  return parsed.ok ? parsed : { ok: false, message: describeFaults(parsed.faults) };
}
