import type { Aids } from "fairdeal-client";
import { counted } from "../design/format.ts";

/** `extraTube` is "Extra tube", so that a studio's own boosters need no titles. */
export function boosterTitle(name: string): string {
  const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return words[0]!.toUpperCase() + words.slice(1);
}

/** Such as "Shuffle × 2, 1 hint". Empty where there were none. */
export function aidsText(aids: Aids | undefined): string {
  if (aids === undefined) return "";
  const boosters = Object.entries(aids.boosters).map(
    ([name, count]) => boosterTitle(name) + (count > 1 ? ` × ${count}` : ""),
  );
  return [...boosters, ...(aids.hints > 0 ? [counted(aids.hints, "hint")] : [])].join(", ");
}
