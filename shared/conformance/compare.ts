import { stringify } from "fast-check";
import { isContainer, isJsonObject } from "../levels/json.ts";

function matches(a: unknown, b: unknown, isWild: (value: unknown) => boolean): boolean {
  if (a === b || isWild(a)) return true;
  if (!isContainer(a) || !isContainer(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && matches(a[key], b[key], isWild))
  );
}

export function isSame(a: unknown, b: unknown): boolean {
  return matches(a, b, () => false);
}

/** The text of a JSON value, whatever the order of its keys. */
export function keyOf(json: unknown): string {
  return JSON.stringify(json, (_, value: unknown) =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

export function ensure(holds: boolean, fault: string, ...evidence: unknown[]): asserts holds {
  if (!holds) throw new Error([fault, ...evidence.map(stringify)].join("\n  "));
}

export function ensureSame(a: unknown, b: unknown, fault: string): void {
  ensure(isSame(a, b), fault, a, b);
}

/** A null in the prediction stands for anything. */
export function ensureSameButForNulls(predicted: unknown, actual: unknown, fault: string): void {
  ensure(
    matches(predicted, actual, (value) => value === null),
    fault,
    predicted,
    actual,
  );
}

export function throughJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

/** Compares printed forms, which also tell a Map or a Set from an empty object. */
export function ensurePlainJson(value: unknown, what: string): void {
  ensure(stringify(throughJson(value)) === stringify(value), `${what} is not plain JSON`, value);
}
