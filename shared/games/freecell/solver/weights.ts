/**
 * What the search counts against a board. The numbers were fitted together, for few boards visited and
 * short lines, on Microsoft deals above 1000. They order the search, and have no part in any verdict.
 */
export const WEIGHTS = {
  /** Each card that is not home. */
  card: 3,
  /** A card that lies above a lower one, and so must move again; less if it moves with the card under it. */
  blocking: 11,
  blockingRun: 2,
  /** A card that blocks nothing, but is not part of a run. */
  loose: 8,
  /** Per four ranks that a column's bottom card is below a King. */
  lowBase: 3,
  /** Each card above one that a foundation wants next. */
  buried: 1,
  /** Each full cell, and more for the last. */
  cell: 13,
  lastCell: 7,
  /** Each column that is not empty. */
  column: 8,
  /** Each move made so far, which keeps lines short. */
  move: 4,
  /** For a move that uncovers a card that is safe to send home. */
  freesSafe: 9,
  /** Against a move that splits a run. */
  split: 8,
} as const;
