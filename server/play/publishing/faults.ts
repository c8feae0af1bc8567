import * as z from "zod/mini";
import { faultAt } from "../../../shared/levels/catalogue-keys.ts";
import type { Path } from "../../../shared/levels/catalogue-keys.ts";
import { likelyKey } from "../../../shared/levels/unread-keys.ts";
import type { CatalogueFault } from "../../../shared/protocol/catalogue.ts";
import { ApiError } from "../../platform/http/api-error.ts";

/** One for each level of the largest pack. */
export const MAX_FAULTS = 5000;

export function unknownName(what: string, written: string, known: readonly string[]): string {
  const likely = likelyKey(written, known);
  const others = known.length === 0 ? "there are none" : `there are ${known.join(", ")}`;
  return `there is no ${what} ${JSON.stringify(written)}; ${likely ? `did you mean "${likely}"?` : others}`;
}

export function inEnglish<Value>(schema: z.ZodMiniType<Value>, data: unknown): z.util.SafeParseResult<Value> {
  return schema.safeParse(data, { error: z.locales.en().localeError });
}

/** `keysAt` gives the keys that the object at a path may have. */
export function faultsOf(
  issues: readonly z.core.$ZodIssue[],
  within: Path,
  keysAt: (path: Path) => readonly string[],
): CatalogueFault[] {
  return issues.flatMap((issue) => {
    const path = [...within, ...issue.path];
    if (issue.code === "unrecognized_keys") {
      const known = keysAt(path);
      return issue.keys
        .slice(0, MAX_FAULTS)
        .map((key) => faultAt([...path, key], unknownName("key", key, known)));
    }
    return [faultAt(path, issue.code === "invalid_key" ? issue.issues[0]!.message : issue.message)];
  });
}

export function refusal(faults: readonly CatalogueFault[]): ApiError {
  const listed = faults.slice(0, MAX_FAULTS);
  const count = faults.length === 1 ? "a fault" : `${faults.length} faults`;
  const lines = listed.map(({ place, cause }) => `${place}: ${cause}`);
  const message = `The catalogue has ${count}, so nothing was changed. ${lines.join("; ")}`;
  return new ApiError("catalogue.invalid", message, { faults: listed });
}
