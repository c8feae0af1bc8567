import type { JSX } from "preact";
import type { Card } from "./card.ts";
import { CardFace } from "./face.tsx";

const DEGREES_APART = 12;

/** A fanned hand, as a card game's cover. */
export function Hand({ cards }: { cards: readonly Card[] }): JSX.Element {
  return (
    <div class="cover">
      {cards.map((card, index) => (
        <div class="cover-card" style={{ rotate: `${(index - (cards.length - 1) / 2) * DEGREES_APART}deg` }}>
          <CardFace card={card} />
        </div>
      ))}
    </div>
  );
}
