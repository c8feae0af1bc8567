import * as z from "zod/mini";
import type { Game, PgsFormat } from "../../contract/game.ts";
import type { GameTypes, Position } from "../../contract/rules.ts";
import { MAX_SESSION_ACTIONS } from "../../protocol/limits.ts";
import { isJsonObject } from "../json.ts";
import { hasTooManyKeys, MAX_KEYS } from "../keys.ts";
import { parseReadably } from "../parse.ts";
import type { Parsed } from "../parse.ts";
import { firstDifference } from "./difference.ts";

/** Keys that explain a case or a state to its reader, and state nothing to be checked. */
const PROSE_KEYS = new Set(["comment", "_comment", "description", "reason"]);

function withoutProse(value: unknown): unknown {
  if (!isJsonObject(value) || hasTooManyKeys(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([key]) => !PROSE_KEYS.has(key)));
}

const proseRemoved = z.transform(withoutProse);

/** Not `z.record`, which drops a key named `__proto__` where this must report it. */
const expectationsSchema = z
  .custom<Record<string, unknown>>(
    (value) => typeof value === "object" && value !== null && Object.keys(value).length > 0,
    "must be an object with at least one expectation",
  )
  .check(z.refine((value) => !hasTooManyKeys(value), `has more than ${MAX_KEYS} keys`));

function caseSchema<T extends GameTypes>(game: Game<T>, format: PgsFormat<T>) {
  // `check` only reads the position, so it is left out of the line.
  const action = z.pipe(
    z.transform((value) => (z.object({ type: z.literal("check") }).safeParse(value).success ? null : value)),
    z.nullable(game.actionSchema),
  );
  const present = z.pipe(
    z.custom((value) => value !== null, "must be an action"),
    action,
  );
  return z.strictObject({
    id: z.optional(z.union([z.string(), z.number()])),
    initialState: z.pipe(proseRemoved, format.initialState),
    action: z.optional(present),
    actions: z.optional(z.array(present).check(z.maxLength(MAX_SESSION_ACTIONS))),
    expectedState: z.pipe(proseRemoved, expectationsSchema),
  });
}

interface Ending<T extends GameTypes> {
  readonly position: Position<T>;
  readonly refusal: string | null;
}

/** Only the last action may be refused, since that is the one that expectations can speak of. */
function play<T extends GameTypes>(
  game: Game<T>,
  start: Position<T>,
  line: readonly (T["action"] | null)[],
): Parsed<Ending<T>> {
  const last = line.findLastIndex((action) => action !== null);
  let position = start;
  for (const [index, action] of line.entries()) {
    if (action === null) continue;
    const step = game.reduce(position, action);
    if (step.ok && game.outcome(position) === null) {
      position = step.position;
      continue;
    }
    const refusal = step.ok ? "session.finished" : step.code;
    if (index === last) return { ok: true, value: { position, refusal } };
    return {
      ok: false,
      message: `actions[${index}] was refused (${refusal}), and only the last action may be`,
    };
  }
  return { ok: true, value: { position, refusal: null } };
}

/** Gives a function from one test case to its faults, of which a passing case has none. */
export function caseRunner<T extends GameTypes>(
  game: Game<T>,
  format: PgsFormat<T>,
): (data: unknown) => string[] {
  const schema = caseSchema(game, format);
  return (data) => {
    const parsed = parseReadably(schema, withoutProse(data));
    if (!parsed.ok) return [parsed.message];
    const { initialState, action, actions, expectedState } = parsed.value;
    if ((action === undefined) === (actions === undefined)) return ['needs either "action" or "actions"'];
    const ending = play(game, initialState, actions ?? [action ?? null]);
    if (!ending.ok) return [ending.message];
    const { position, refusal } = ending.value;
    const facts = format.observe(position, refusal);
    const faults = Object.entries(expectedState).flatMap(([key, expected]) =>
      Object.hasOwn(facts, key)
        ? (firstDifference(`expectedState.${key}`, expected, facts[key]) ?? [])
        : `expectedState.${key} is not understood; the known keys are ${Object.keys(facts).join(", ")}`,
    );
    return faults.length > 0 && refusal !== null
      ? [...faults, `the last action was refused (${refusal})`]
      : faults;
  };
}
