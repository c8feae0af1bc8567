/**
 * A preset gets a new edition whenever the way that it plays is changed, and each has its own boards, ratings
 * and deals. Every `preset` column holds an edition's key: `tall` for the first, then `tall@2` and so on.
 */
export function editionKey(preset: string, edition: number): string {
  return edition === 1 ? preset : `${preset}@${edition}`;
}

/** What the API says in place of a stored key. */
export function splitEditionKey(key: string): { preset: string; edition: number } {
  const [preset, edition = 1] = key.split("@");
  return { preset: preset!, edition: Number(edition) };
}

export function presetNameOf(key: string): string {
  return splitEditionKey(key).preset;
}

/** A pattern for SQL's `like`. A preset's name has none of its wildcards. */
export function laterEditionsOf(preset: string): string {
  return `${preset}@%`;
}
