import { RANKS } from "../../cards/card.ts";
import type { Card } from "../../cards/card.ts";

/** The generator has 31 bits of state, so higher numbers would repeat the deals. */
export const LAST_MICROSOFT_DEAL = 2 ** 31 - 1;

/** The constants of `rand` in Microsoft's C library. */
const MULTIPLIER = 214_013;
const INCREMENT = 2_531_011;

/** The cards of a numbered deal of Microsoft FreeCell, in the order in which they are dealt. */
export function microsoftDeck(number: number): Card[] {
  const left = RANKS.flatMap((rank) => (["C", "D", "H", "S"] as const).map((suit): Card => `${rank}${suit}`));
  const dealt: Card[] = [];
  for (let state = number; left.length > 0; left.pop()) {
    state = (Math.imul(state, MULTIPLIER) + INCREMENT) & LAST_MICROSOFT_DEAL;
    const pick = (state >> 16) % left.length;
    dealt.push(left[pick]!);
    left[pick] = left.at(-1)!;
  }
  return dealt;
}
