import { distance } from "fastest-levenshtein";
import { isJsonObject } from "./json.ts";
import { looseKey } from "./keys.ts";
import type { UnreadKey } from "./keys.ts";
import { faultAt } from "./parse.ts";
import type { Fault } from "./parse.ts";

/** Longer than any key, and it bounds the work of comparing. */
const MAX_COMPARED_LENGTH = 64;
/** Shorter words are too often one letter from another word. */
const LEAST_LETTERS = { oneSlip: 4, twoSlips: 7, inCommon: 4 };
const MAX_KEYS_NAMED = 50;

/** The key that `written` is a slip of the pen for, if any. */
export function misspeltKey(written: string, keys: readonly string[]): string | undefined {
  if (written.length > MAX_COMPARED_LENGTH) return undefined;
  const typed = looseKey(written);
  const sorted = (word: string): string => [...word].sort().join("");
  return keys.find((key) => {
    const meant = looseKey(key);
    const slips = distance(typed, meant);
    if (slips <= 1) return Math.max(typed.length, meant.length) >= LEAST_LETTERS.oneSlip;
    return slips === 2 && (meant.length >= LEAST_LETTERS.twoSlips || sorted(typed) === sorted(meant));
  });
}

/** The key that was most likely meant: by a slip of the pen, or else by the longest word in common. */
export function likelyKey(written: string, keys: readonly string[]): string | undefined {
  const typed = looseKey(written);
  const shared = keys.map((key) =>
    Math.max(...key.split(/(?=[A-Z])/).map((word) => (typed.includes(looseKey(word)) ? word.length : 0))),
  );
  const longest = shared.reduce((most, length) => Math.max(most, length), LEAST_LETTERS.inCommon);
  return misspeltKey(written, keys) ?? keys[shared.indexOf(longest)];
}

/**
 * Names each key that is not read. One that looks like an attempt to set one of `unsetRules` is a fault, since the level
 * would be played without that rule. Any other, such as an editor's own, is a warning.
 */
export function nameUnreadKeys(
  unread: readonly UnreadKey[],
  unsetRules: readonly string[],
  absentLabels: readonly string[],
): { faults: Fault[]; warnings: Fault[] } {
  const faults: Fault[] = [];
  const warnings: Fault[] = [];
  const named = new Set<string>();
  const ruleNamed = (key: string): string | undefined =>
    unsetRules.find((rule) => looseKey(rule) === looseKey(key));
  for (const { path, value, known, absent } of unread) {
    // Once for all the entries of a list.
    const kind = JSON.stringify(path.filter((step) => typeof step === "string"));
    if (named.has(kind)) continue;
    if (named.add(kind).size > MAX_KEYS_NAMED) {
      faults.push(faultAt([], `has more than ${MAX_KEYS_NAMED} different keys that are not read`));
      break;
    }
    const key = String(path.at(-1));
    const misspelt = misspeltKey(key, absent);
    const buried = isJsonObject(value) && Object.keys(value).find(ruleNamed);
    if (misspelt !== undefined) {
      faults.push(faultAt(path, `is not a key; did you mean "${misspelt}"?`));
    } else if (buried || (path.length > 1 && ruleNamed(key))) {
      faults.push(
        faultAt(buried ? [...path, buried] : path, "is read only at the top of a level; move it there"),
      );
    } else {
      const likely = likelyKey(key, path.length === 1 ? [...absent, ...absentLabels] : absent);
      const advice = likely ? `did you mean "${likely}"?` : `the keys there are ${known.join(", ")}`;
      warnings.push(faultAt(path, `is not read, and changes nothing; ${advice}`));
    }
  }
  return { faults, warnings };
}
