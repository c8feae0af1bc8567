import { resolveConfusablesTransformer, resolveLeetSpeakTransformer } from "obscenity";

/** Scripts that put no space between words, so that a word may begin at any character. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{So}]/gu;
/** Accents on Latin, Greek and Cyrillic letters, and what is not drawn. Other scripts spell with their marks. */
const IGNORED = /[\u0300-\u036f\p{Default_Ignorable_Code_Point}]/gu;
const NEW_WORD = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu;
const WORD = /[\p{L}\p{M}\p{So}]+|\p{N}+/gu;

const DISGUISES = [resolveConfusablesTransformer(), resolveLeetSpeakTransformer()];

function bare(text: string): string {
  return text.normalize("NFKD").replace(IGNORED, "").normalize("NFC");
}

/** In lower case and without accents: `BigCafé_42` is `big`, `cafe` and `42`. */
export function wordsOf(text: string): string[] {
  return bare(text).replace(NEW_WORD, " ").replace(UNSPACED, " $& ").toLowerCase().match(WORD) ?? [];
}

/** The ways to read a name: as written, without regard to capitals, and with `5h1t` or Cyrillic `а` as letters. */
export function readingsOf(name: string): string[][] {
  const undisguise = (text: string): string =>
    Array.from(text, (character) =>
      String.fromCodePoint(
        DISGUISES.reduce((point, { transform }) => transform(point) ?? point, character.codePointAt(0)!),
      ),
    ).join("");
  // A number that stands alone, or ends a word, is a number.
  const lettered = bare(name).replace(/\S*\p{L}\S*?(?=\d*(?!\S))/gu, undisguise);
  return [...new Set([name, name.toLowerCase(), lettered])].map(wordsOf);
}
