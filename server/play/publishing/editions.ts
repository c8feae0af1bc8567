import type { Catalogue } from "../catalogue/catalogue.ts";
import { usualTitle } from "../catalogue/outline.ts";
import type { Outline, StoredEdition } from "../catalogue/outline.ts";
import type { Examined } from "./examination.ts";
import { playAlike } from "./terms.ts";

/** Each preset takes the edition of its name that plays as it does, or else makes the next one. */
export function assignEditions(
  games: Catalogue,
  { document, bands }: Examined,
): { outline: Outline; editions: StoredEdition[] } {
  const editions: StoredEdition[] = [];
  const outlined = Object.entries(document.games).map(([gameName, gameEntry]) => {
    const game = games.game(gameName);
    const presets = Object.entries(gameEntry.presets ?? {}).map(([name, preset]) => {
      const { entry, terms } = preset;
      const earlier = games.editionsOf(gameName).filter((each) => each.name === name);
      let edition = earlier.find((each) => playAlike(game, each, terms))?.edition;
      if (edition === undefined) {
        edition = Math.max(0, ...earlier.map((each) => each.edition)) + 1;
        const title = entry.title ?? usualTitle(game, name);
        editions.push({ game: gameName, name, edition, title, ...terms, bands: bands.get(preset) ?? null });
      }
      return [name, { ...entry, edition }] as const;
    });
    return [gameName, { ...gameEntry, presets: gameEntry.presets && Object.fromEntries(presets) }] as const;
  });
  return { outline: { games: Object.fromEntries(outlined), leagues: document.leagues }, editions };
}
