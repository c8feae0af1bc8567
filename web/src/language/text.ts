import type { ComponentChildren } from "preact";

/** One wording, or one for each of the language's plural categories. */
type Translation = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);

/** A file of `web/languages/`: translations by their English text. */
export type Translations = Readonly<Record<string, Translation>>;

type Blanks<Text extends string> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Blanks<Rest>
  : never;
type Filling<Names extends string, Value> = [Names] extends [never]
  ? []
  : [values: Readonly<Record<Names, Value>>];
type Values = Readonly<Record<string, ComponentChildren>>;

export const ENGLISH = "en";

let current = { tag: ENGLISH, translations: new Map<string, Translation>() };

/** Called once, before the site's modules are loaded, so their constants may hold texts. */
export function setLanguage(tag: string, translations: Translations): void {
  current = { tag, translations: new Map(Object.entries(translations)) };
}

/** The tag to give `Intl`. */
export function language(): string {
  return current.tag;
}

/**
 * An English text in the player's language, with its `{blanks}` filled. Where the same English has two
 * meanings, what follows a bar tells them apart and is not shown: `Draw|a card`.
 */
export function t<Text extends string>(
  text: Text,
  ...[values]: Filling<Blanks<Text>, string | number>
): string {
  return fill(wordingOf(text), values).join("");
}

/** `t` for a sentence that has elements in it. */
export function rich<Text extends string>(
  text: Text,
  values: Readonly<Record<Blanks<Text>, ComponentChildren>>,
): ComponentChildren {
  return fill(wordingOf(text), values);
}

/** `t` for a text that depends on its `{count}`. It is translated under `other`. */
export function plural<Text extends string>(
  count: number,
  one: string,
  other: Text,
  ...[values]: Filling<Exclude<Blanks<Text>, "count">, string | number>
): string {
  const forms = current.translations.get(other) ?? (count === 1 ? one : other);
  const wording =
    typeof forms === "string"
      ? forms
      : (forms[new Intl.PluralRules(current.tag).select(count)] ?? forms.other);
  return fill(wording, { ...values, count: count.toLocaleString(current.tag) }).join("");
}

/** The title of something in the catalogue: the operator's own translation, or else the site's. */
export function localTitle(of: { title: string; titles?: Readonly<Record<string, string>> }): string {
  const { title, titles = {} } = of;
  const tag = closestLanguage([current.tag], Object.keys(titles));
  if (tag !== undefined) return titles[tag]!;
  // The catalogue's title for a level that was given none.
  const level = /^Level (\d+)$/.exec(title)?.[1];
  if (level !== undefined) return t("Level {level}", { level });
  return current.translations.has(title) ? wordingOf(title) : title;
}

/** For the first wanted language that is offered at all, the offer in its script, or else any. */
export function closestLanguage(wanted: readonly string[], offered: readonly string[]): string | undefined {
  for (const tag of wanted) {
    const want = expanded(tag);
    const kin = offered.filter((each) => want && expanded(each)?.language === want.language);
    const best =
      kin.find((each) => expanded(each)!.baseName === want!.baseName) ??
      kin.find((each) => expanded(each)!.script === want!.script) ??
      kin[0];
    if (best !== undefined) return best;
  }
  return undefined;
}

/** `zh-CN` is `zh-Hans-CN`. A browser or a catalogue may give a tag that is not one. */
function expanded(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag).maximize();
  } catch {
    return undefined;
  }
}

function wordingOf(text: string): string {
  const found = current.translations.get(text) ?? text.replace(/\|[a-z ]+$/, "");
  return typeof found === "string" ? found : found.other;
}

/** Values are never searched for blanks, so a player's name stays as it is. */
function fill(wording: string, values: Values = {}): ComponentChildren[] {
  return wording.split(/\{(\w+)\}/).map((part, index) => (index % 2 === 1 ? values[part] : part));
}
