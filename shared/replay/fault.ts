import { isJsonObject } from "../levels/json.ts";

export type FaultCode =
  | "replay.too_large"
  | "replay.malformed"
  | "replay.unsupported"
  | "replay.commitment_mismatch"
  | "replay.action_refused"
  | "replay.result_mismatch"
  | "replay.altered"
  | "receipt.missing"
  | "receipt.invalid"
  | "receipt.unexpected_key";

/** Why a replay does not hold. */
export interface Fault {
  readonly ok: false;
  readonly code: FaultCode;
  readonly message: string;
}

export function fault(code: FaultCode, message: string): Fault {
  return { ok: false, code, message };
}

/** Enough to recognise a value from a file, which may be of any length. */
const MAX_QUOTED_LENGTH = 80;

export function quoted(value: unknown): string {
  return String(JSON.stringify(value)).slice(0, MAX_QUOTED_LENGTH);
}

/** The first of the `actual` facts that `stated` gets wrong. */
export function firstDifference<Facts extends object>(
  actual: Facts,
  stated: { readonly [Name in keyof Facts]?: unknown },
): (keyof Facts & string) | undefined {
  return (Object.keys(actual) as (keyof Facts & string)[]).find(
    (name) => !isSame(actual[name], stated[name]),
  );
}

/** It goes no deeper than `actual` does, and the order of keys does not count. */
function isSame(actual: unknown, stated: unknown): boolean {
  if (!isJsonObject(actual) || !isJsonObject(stated)) return actual === stated;
  return (
    Object.keys(actual).length === Object.keys(stated).length && firstDifference(actual, stated) === undefined
  );
}
