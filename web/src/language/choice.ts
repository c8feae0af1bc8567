import { withStorage } from "../shell/storage.ts";
import "./chinese.css";
import { closestLanguage, ENGLISH, setLanguage } from "./text.ts";
import type { Translations } from "./text.ts";

const CHOICE_KEY = "fairdeal.language";

/** Each file's name is its language's tag, and each is built as a chunk of its own. */
const LOADERS = new Map(
  Object.entries(import.meta.glob<Translations>("../../languages/*.json", { import: "default" })).map(
    ([path, load]) => [/([^/]+)\.json$/.exec(path)![1]!, load],
  ),
);

export const LANGUAGES: readonly string[] = [ENGLISH, ...LOADERS.keys()];

/** The language that the link names, or else the player's choice, or else the browser's. */
export async function loadLanguage(): Promise<void> {
  const chosen = [
    new URLSearchParams(location.search).get("lang"),
    withStorage((storage) => storage.getItem(CHOICE_KEY)),
  ].filter((tag) => tag !== null);
  const tag = closestLanguage([...chosen, ...navigator.languages], LANGUAGES) ?? ENGLISH;
  // Should the file not arrive, English is better than an empty page.
  const translations = await LOADERS.get(tag)?.().catch(() => undefined);
  if (translations === undefined) return;
  setLanguage(tag, translations);
  document.documentElement.lang = tag;
}

/** Loads the page afresh. Where the browser blocks storage, the address carries the choice. */
export function chooseLanguage(tag: string): void {
  const url = new URL(location.href);
  if (withStorage((storage) => storage.setItem(CHOICE_KEY, tag)) === null) url.searchParams.set("lang", tag);
  else url.searchParams.delete("lang");
  history.replaceState(history.state, "", url);
  location.reload();
}
