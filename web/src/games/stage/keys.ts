import { useLayoutEffect } from "preact/hooks";

/** Hears plain key presses anywhere on the page, except in dialogs and fields. Return true for a key used. */
export function useKeys(onKey: ((key: string) => boolean) | null): void {
  useLayoutEffect(() => {
    if (onKey === null) return;
    const listen = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // A held key would play faster than a person can, and get an honest game held.
      if (event.repeat && !event.key.startsWith("Arrow")) return;
      if ((event.target as Element).closest("dialog, input, select, textarea")) return;
      if (onKey(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}

/** The key for the first ten of a row of piles: 1 to 9, then 0. */
export function digitKey(index: number): string | undefined {
  return "1234567890"[index];
}
