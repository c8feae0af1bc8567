import { isContainer } from "../json.ts";
import { shortened } from "../parse.ts";
import { MAX_UNTIDY_LENGTH, tidyName } from "../tidy-name.ts";

/** Enough for a whole table of cards. */
const MAX_QUOTED_LENGTH = 2000;

function quoted(value: unknown): string {
  return shortened(String(JSON.stringify(value)), MAX_QUOTED_LENGTH);
}

/** Games tidy the names in a position, so an expectation must not depend on how it was typed. */
function tidy(value: unknown): unknown {
  return typeof value === "string" && value.length <= MAX_UNTIDY_LENGTH ? tidyName(value) : value;
}

/** Describes the first place where two JSON values differ, or gives null if they are the same. */
export function firstDifference(path: string, expected: unknown, actual: unknown): string | null {
  const mismatch = (): string => `${path}: expected ${quoted(expected)}, got ${quoted(actual)}`;
  if (!isContainer(expected) || !isContainer(actual))
    return tidy(expected) === tidy(actual) ? null : mismatch();
  const keys = Object.keys(expected);
  const sameShape =
    Array.isArray(expected) === Array.isArray(actual) &&
    keys.length === Object.keys(actual).length &&
    keys.every((key) => Object.hasOwn(actual, key));
  if (!sameShape) return mismatch();
  for (const key of keys) {
    const child = Array.isArray(expected) ? `${path}[${key}]` : `${path}.${key}`;
    const difference = firstDifference(child, expected[key], actual[key]);
    if (difference !== null) return difference;
  }
  return null;
}
