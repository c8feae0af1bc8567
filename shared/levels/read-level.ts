import type { Game } from "../contract/game.ts";
import type { GameTypes, Position } from "../contract/rules.ts";
import { levelLabelsSchema } from "../protocol/catalogue.ts";
import type { LevelLabels } from "../protocol/catalogue.ts";
import { isJsonObject } from "./json.ts";
import { hasTooManyKeys, keysOf, looseKey, respellKeys } from "./keys.ts";
import { schemasOf, tidyLevel } from "./level.ts";
import type { ParsedLevel } from "./level.ts";
import { describeFaults, faultAt, parseWithFaults } from "./parse.ts";
import type { Fault } from "./parse.ts";
import { nameUnreadKeys } from "./unread-keys.ts";

export type LevelReading<T extends GameTypes = GameTypes> = (
  | {
      readonly ok: true;
      readonly level: T["level"];
      readonly position: Position<T>;
      readonly labels: LevelLabels;
    }
  | { readonly ok: false; readonly faults: readonly Fault[] }
) & {
  /** The keys that are not read. Whoever reads a level for its designer shows these. */
  readonly warnings: readonly Fault[];
};

const LABEL_KEYS = keysOf(levelLabelsSchema);
/** What any game's level may say of itself. An `id` names it in reports. */
const GENERAL_KEYS = [...LABEL_KEYS, "id", "game"];

/** Whether a level's `game` is this game's name or title, however it is spelled. */
export function namesGame(written: unknown, { name, title }: Pick<Game, "name" | "title">): boolean {
  return typeof written === "string" && [name, title].map(looseKey).includes(looseKey(written));
}

/** A label of another shape altogether, such as `"stars": 3`, is taken for an editor's own key. */
function readLabels(general: ReadonlyMap<string, unknown>, faults: Fault[], warnings: Fault[]): LevelLabels {
  const labels: LevelLabels = {};
  for (const key of LABEL_KEYS.filter((each) => general.has(each))) {
    const value = general.get(key);
    const respelled = respellKeys([levelLabelsSchema], { [key]: value });
    faults.push(...respelled.faults);
    const parsed = parseWithFaults(levelLabelsSchema, respelled.value);
    if (parsed.ok) Object.assign(labels, parsed.value);
    else if (isJsonObject(value)) faults.push(...parsed.faults);
    else warnings.push(faultAt([key], `is not read, and changes nothing (${parsed.faults[0]!.cause})`));
  }
  return labels;
}

/** The keys of a game that a level does not give, under all their names. */
function unsetRules(
  { level: { aliases = {} } }: Pick<Game, "level">,
  rules: readonly string[],
  data: unknown,
): string[] {
  const given = isJsonObject(data) ? Object.keys(data).map(looseKey) : [];
  return rules
    .map((rule) => [rule, ...Object.keys(aliases).filter((alias) => aliases[alias] === rule)])
    .filter((names) => !names.some((name) => given.includes(looseKey(name))))
    .flat();
}

/** Reads a designer's deal, even one with nothing left to do. Each of its keys is applied or named. */
export function readDeal<T extends GameTypes>(game: Game<T>, data: unknown): LevelReading<T> {
  const rules = schemasOf(game.level).flatMap(keysOf);
  const faults: Fault[] = [];
  const warnings: Fault[] = [];
  const general = new Map<string, unknown>();
  function setAside([written, value]: [string, unknown]): boolean {
    const key = looseKey(written);
    if (!GENERAL_KEYS.includes(key) || rules.includes(key)) return false;
    if (general.has(key)) faults.push(faultAt([key], "is given twice, in different spellings"));
    general.set(key, value);
    return true;
  }
  const own =
    isJsonObject(data) && !hasTooManyKeys(data)
      ? Object.fromEntries(Object.entries(data).filter((entry) => !setAside(entry)))
      : data;

  const labels = readLabels(general, faults, warnings);
  if (general.has("game") && !namesGame(general.get("game"), game)) {
    warnings.push(faultAt(["game"], `does not name ${game.name}, which this level is read as`));
  }
  const parsed = tidyLevel(game, own);
  const unread = nameUnreadKeys(
    parsed.unread,
    parsed.unread.length > 0 ? unsetRules(game, rules, own) : [],
    LABEL_KEYS.filter((key) => !general.has(key)),
  );
  warnings.push(...unread.warnings);
  const all = [...faults, ...unread.faults, ...(parsed.ok ? [] : parsed.faults)];
  if (!parsed.ok || all.length > 0) return { ok: false, faults: all, warnings };
  return { ok: true, level: parsed.value, position: game.level.toPosition(parsed.value), labels, warnings };
}

/** Reads a designer's level, as a value or as a board in text. Only a solver can say whether it can be won. */
export function readLevel<T extends GameTypes>(game: Game<T>, data: unknown): LevelReading<T> {
  const read = readDeal(game, data);
  if (!read.ok || game.outcome(read.position)?.outcome !== "won") return read;
  return {
    ok: false,
    faults: [faultAt([], "the level is won before the first move")],
    warnings: read.warnings,
  };
}

/** As `readLevel`, for a level that a player brings, where nobody reads the warnings. */
export function parseLevel<T extends GameTypes>(game: Game<T>, data: unknown): ParsedLevel<T> {
  const read = readLevel(game, data);
  if (!read.ok) return { ok: false, code: "level.invalid", message: describeFaults(read.faults) };
  return { ok: true, level: read.level, position: read.position };
}
