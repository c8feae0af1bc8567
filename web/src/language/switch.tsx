import type { JSX } from "preact";
import { Icon } from "../design/icon.tsx";
import { chooseLanguage, LANGUAGES } from "./choice.ts";
import "./switch.css";
import { language, t } from "./text.ts";

/** A globe, with each language named in itself, so that anyone can find theirs from any other. */
export function LanguageSwitch(): JSX.Element {
  return (
    <span class="button round quiet language-switch">
      <Icon name="globe" />
      <select
        aria-label={t("Language")}
        value={language()}
        onChange={(event) => chooseLanguage(event.currentTarget.value)}
      >
        {LANGUAGES.map((tag) => (
          <option key={tag} value={tag} lang={tag}>
            {new Intl.DisplayNames(tag, { type: "language" }).of(tag)}
          </option>
        ))}
      </select>
    </span>
  );
}
