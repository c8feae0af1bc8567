import type { JSX } from "preact";
import { suitOf } from "./card.ts";
import type { Card } from "./card.ts";
import { Court } from "./court.tsx";
import "./cards.css";

/** Where pips stand: columns from -1 to 1, rows from -1 at the top to 1 at the bottom. */
const pairs = (...rows: number[]): number[][] =>
  rows.flatMap((row) => [
    [-1, row],
    [1, row],
  ]);
const singles = (...rows: number[]): number[][] => rows.map((row) => [0, row]);
const PIPS: Readonly<Record<string, number[][]>> = {
  2: singles(-0.8, 0.8),
  3: singles(-1, 0, 1),
  4: pairs(-0.8, 0.8),
  5: [...pairs(-0.9, 0.9), ...singles(0)],
  6: pairs(-1, 0, 1),
  7: [...pairs(-1, 0, 1), ...singles(-0.5)],
  8: [...pairs(-1, 0, 1), ...singles(-0.5, 0.5)],
  9: [...pairs(-1, -1 / 3, 1 / 3, 1), ...singles(0)],
  T: [...pairs(-1, -1 / 3, 1 / 3, 1), ...singles(-2 / 3, 2 / 3)],
};

export interface FaceProps {
  card: Card;
  /** For a small card: a large index, and one pip. */
  compact?: boolean;
  /** How much of it shows from the top, in hundredths of its width. The index shrinks to fit. */
  strip?: number | undefined;
}

/** The strip that an index of full size needs. */
const INDEX_HEIGHT = { plain: 30, compact: 41 };

/** Rank and suit are both in the top strip, which is all that shows of a card in a column. */
export function CardFace({ card, compact = false, strip = Infinity }: FaceProps): JSX.Element {
  if (card === null) return <div class="playing-card back" />;
  const rank = card[0]!;
  const { outline, red } = suitOf(card);
  const pip = (x: number, y: number, size: number, upturned = false): JSX.Element => (
    <path d={outline} transform={`translate(${x} ${y}) scale(${size / 100}) rotate(${upturned ? 180 : 0})`} />
  );
  const pips = compact ? undefined : PIPS[rank];
  const fit = Math.min(1, strip / INDEX_HEIGHT[compact ? "compact" : "plain"]);
  return (
    <div class={`playing-card ${red ? "red" : "black"}`} data-card={card}>
      <svg viewBox="0 0 100 140">
        <text x={rank === "T" ? 4 : 7} y={(compact ? 36 : 25) * fit} font-size={(compact ? 42 : 27) * fit}>
          {rank === "T" ? "10" : rank}
        </text>
        <g class="index-pip">
          {compact
            ? pip(93 - 16 * fit, 21 * fit, 32 * fit)
            : pip(7 + (rank === "T" ? 43 : 32) * fit, 15.5 * fit, 17 * fit)}
        </g>
        <g class="edge-pip">{compact ? pip(19, 56, 26) : pip(15, 39, 17)}</g>
        <g class="card-art">
          {"JQK".includes(rank) ? (
            <Court rank={rank} pip={pip(50, 123, 15)} />
          ) : (
            (pips?.map(([col, row]) =>
              pip(50 + col! * 23, 83 + row! * 38, pips.length > 6 ? 19 : 25, row! > 0),
            ) ?? pip(50, compact ? 91 : 80, 64))
          )}
        </g>
      </svg>
    </div>
  );
}
