import type { Aids } from "fairdeal-client";
import { formatList } from "../design/format.ts";
import { plural, t } from "../language/text.ts";

const BOOSTER_TITLES = new Map([
  ["extraSlot", t("Extra slot")],
  ["extraTime", t("Extra time")],
  ["extraTube", t("Extra tube")],
  ["returnTiles", t("Return tiles")],
  ["reveal", t("Reveal")],
  ["revive", t("Revive")],
  ["shuffle", t("Shuffle")],
]);

/** `magicWand`, `magic_wand` and `magic-wand` are "Magic wand", so that a studio's own names need no titles. */
export function wordsOf(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[-_]/g, " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function boosterTitle(name: string): string {
  return BOOSTER_TITLES.get(name) ?? wordsOf(name);
}

/** Such as "Shuffle × 2, 1 hint". Empty where there were none. */
export function aidsText(aids: Aids | undefined): string {
  if (aids === undefined) return "";
  const boosters = Object.entries(aids.boosters).map(
    ([name, count]) => boosterTitle(name) + (count > 1 ? ` × ${count}` : ""),
  );
  return formatList([
    ...boosters,
    ...(aids.hints > 0 ? [plural(aids.hints, "{count} hint", "{count} hints")] : []),
  ]);
}
