import * as z from "zod";
import type { $ZodRawIssue, $ZodType } from "zod/v4/core";
import { ApiError } from "./api-error.ts";

const MAX_ISSUES_SHOWN = 5;

const KINDS: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};
const UNITS: Readonly<Record<string, string>> = { string: "characters", array: "items" };

/** Parses a part of a request. A refusal lists its faults as `field: what is wrong; field: …`, which a form can show. */
export function parseRequest<Schema extends $ZodType>(schema: Schema, data: unknown): z.output<Schema> {
  const parsed = z.safeParse(schema, data, { error: inPlainWords });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new ApiError("request.invalid", faults.join("; "));
}

/** For the faults that have no message in their schema. */
function inPlainWords(issue: $ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "cannot be empty";
      return bound(issue.inclusive === false ? "more than" : "at least", issue.minimum, issue.origin);
    case "too_big":
      return bound(issue.inclusive === false ? "less than" : "at most", issue.maximum, issue.origin);
    case "not_multiple_of":
      return `must be a multiple of ${issue.divisor}`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "unrecognized_keys":
      return `there is no field ${issue.keys.map((key) => JSON.stringify(key)).join(" or ")}`;
    default:
      return "is not valid";
  }
}

function bound(side: string, limit: number | bigint, origin: string): string {
  const figure = `${side} ${limit.toLocaleString("en")}`;
  return origin in UNITS ? `must have ${figure} ${UNITS[origin]}` : `must be ${figure}`;
}
