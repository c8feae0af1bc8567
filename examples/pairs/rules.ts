// Pairs: turn two cards up at a time, and keep them if they match. The server and the SDK both run this.
import { refuse } from "fairdeal/game";
import type { Rules, ViewFields } from "fairdeal/game";

export interface Pairs {
  readonly view: {
    /** Null until a card has been turned up once. After that it stays in sight. */
    readonly faces: readonly (string | null)[];
    readonly matched: readonly boolean[];
    /** The first card of this turn. */
    readonly first: number | null;
  };
  /** Every card's face. */
  readonly secret: readonly string[];
  readonly action: { readonly type: "flip"; readonly card: number };
  readonly event: { readonly type: "flipped" | "matched"; readonly card: number };
  readonly config: { readonly pairs: number };
  readonly level: { readonly pairCards: string[] };
}

export const pairsRules: Rules<Pairs> = {
  name: "pairs",
  fields: { faces: "whole", matched: "whole", first: "whole" } satisfies ViewFields<Pairs["view"]>,

  reduce({ faces, matched, first, secret }, { card }) {
    if (matched[card] !== false || card === first) return refuse("flip.not_available");
    // A client has no secret, so there the card stays null until the server names it.
    const face = faces[card] ?? secret?.[card] ?? null;
    const isMatch = first !== null && face !== null && face === faces[first];
    return {
      ok: true,
      position: {
        faces: face === faces[card] ? faces : faces.with(card, face),
        matched: isMatch ? matched.with(first, true).with(card, true) : matched,
        first: first === null ? card : null,
        secret,
      },
      events: [{ type: "flipped", card }, ...(isMatch ? [{ type: "matched", card } as const] : [])],
      revealed: faces[card] === null,
    };
  },

  legalActions: ({ matched, first }) =>
    matched.flatMap((gone, card) => (gone || card === first ? [] : [{ type: "flip", card }])),

  outcome: ({ matched }) => (matched.every(Boolean) ? { outcome: "won", reason: "all_matched" } : null),
};
