/** A name in a level file, such as a colour's, apart from its letter case, width and spacing. */
export function tidyName(typed: string): string {
  return typed.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
}
