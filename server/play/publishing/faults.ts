import * as z from "zod/mini";
import { shortened } from "../../../shared/levels/parse.ts";
import type { Fault } from "../../../shared/levels/parse.ts";
import { likelyKey } from "../../../shared/levels/unread-keys.ts";
import type { CatalogueFault } from "../../../shared/protocol/catalogue.ts";
import { ApiError } from "../../platform/http/api-error.ts";

export type Path = readonly PropertyKey[];

/** A fault may quote the document. */
const MAX_LENGTH = { key: 100, cause: 600 };
/** One for each level of the largest pack. */
export const MAX_FAULTS = 5000;

export function faultAt(path: Path, cause: string): CatalogueFault {
  const steps = path.map((step) =>
    typeof step === "number" ? step : shortened(String(step), MAX_LENGTH.key),
  );
  const place = steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  return { path: steps, place: place.slice(1) || "the document", cause: shortened(cause, MAX_LENGTH.cause) };
}

/** A fault that was found inside a part, such as a level, as one of the document. */
export function faultWithin(path: Path, { place, cause }: Fault): CatalogueFault {
  return faultAt(path, place === "" ? cause : `${place}: ${cause}`);
}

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
