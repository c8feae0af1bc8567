import { randomInt } from "node:crypto";
import { MAX_TYPED_LENGTH } from "../../shared/protocol/accounts.ts";
import { ApiError } from "../platform/http/api-error.ts";

/** Fits a row of a leaderboard on a phone. */
const MAX_GRAPHEMES = 32;
const TOO_LONG = `A name may have ${MAX_GRAPHEMES} characters at most.`;

/** Left-to-right and right-to-left marks come along when a name is pasted, and override nothing. */
const DIRECTION_MARKS = /[\u200e\u200f\u061c]/g;
const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Noncharacter_Code_Point}\ufff9-\ufffb]/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** Spaces, and the symbols that are drawn as one: the blank Braille pattern and the null notehead. */
const BLANKS = /[\p{Zs}\u2800\u{1d159}]+/gu;
const VISIBLE = /[\p{L}\p{N}\p{P}\p{S}]/u;
/** More marks on one letter than Tibetan or Burmese stack, which would spill over other rows. */
const TOWER_OF_MARKS = /\p{M}{9}/u;

/** What a deleted account is shown as. */
export const DELETED_NAME = "Deleted player";
/** Its letters in upper case, with the digits and the Cyrillic and Greek letters that pass for them. */
const POSES_AS_DELETED = /^[DԀ][EЕΕ][LI1ІӀΙ][EЕΕ][TТΤ][EЕΕ][DԀ][PРΡ][LI1ІӀΙ][AАΑ][YУҮΥ][EЕΕ]R\d*$/u;
const NO_LETTER = /[^\p{L}\p{N}]/gu;

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

function tidy(typed: string): string {
  return typed.replace(DIRECTION_MARKS, "").replace(BLANKS, " ").trim().normalize("NFC");
}

/** Why a name cannot be shown, or null if it can. */
export function faultOfName(typed: string): string | null {
  if (typed.length > MAX_TYPED_LENGTH) return TOO_LONG;
  const name = tidy(typed);
  if (FORBIDDEN.test(name)) return "A name cannot hold control characters or change the direction of text.";
  if (!VISIBLE.test(name.replace(INVISIBLE, ""))) return "A name needs at least one visible character.";
  if (TOWER_OF_MARKS.test(name)) return "A name cannot pile that many marks on one letter.";
  if ([...graphemes.segment(name)].length > MAX_GRAPHEMES) return TOO_LONG;
  if (POSES_AS_DELETED.test(nameKey(name).normalize("NFD").replace(NO_LETTER, "")))
    return `"${DELETED_NAME}" is kept for accounts that have been deleted.`;
  return null;
}

/** A name as it is stored and shown. */
export function parseName(typed: string): string {
  const fault = faultOfName(typed);
  if (fault !== null) throw new ApiError("account.name_invalid", fault);
  return tidy(typed);
}

/** Equal for names that differ only in letter case, compatibility forms, spacing or invisible characters. */
export function nameKey(typed: string): string {
  // Lower case and then upper folds ß, ẞ and SS, and both small sigmas. Turkish İ leaves a dot behind.
  const lower = typed.normalize("NFKD").replace(INVISIBLE, "").toLowerCase();
  // Postgres refuses a NUL even in a comparison.
  const folded = lower
    .replace(/i\u0307+/g, "i")
    .toUpperCase()
    .replaceAll("\0", "\ufffd");
  return tidy(folded).toWellFormed();
}

const TRAITS =
  "Amber Bold Brave Bright Calm Clever Cosmic Daring Eager Gentle Golden Happy Jolly Keen Lively Lucky Merry Mighty Nimble Noble Quick Silver Sunny Witty".split(
    " ",
  );
const ANIMALS =
  "Badger Bison Crane Dolphin Falcon Finch Fox Gecko Heron Ibis Koala Lark Lemur Lynx Marten Otter Owl Panda Puffin Robin Seal Tiger Walrus Wren".split(
    " ",
  );

/** Such as "Nimble Otter 4821": one of five million. */
export function generatedName(): string {
  return `${TRAITS[randomInt(TRAITS.length)]} ${ANIMALS[randomInt(ANIMALS.length)]} ${randomInt(1000, 10_000)}`;
}
