/**
 * What the search counts against a board. A card that continues a run costs nothing. The numbers were
 * fitted together, for the win rate with two suits. They have no part in any proof.
 */
export const WEIGHTS = {
  faceDown: 40,
  /** A card that a plan turns up, and that the player cannot name yet. */
  unknown: 2,
  /** The first card of a run, by what it lies on: a face-down card, */
  onFaceDown: 33,
  /** the next rank of another kind, which uses up a place that a better card could have had, */
  offKind: 38,
  /** or a card that it does not fit, and more if that card is no higher. */
  broken: 16,
  inverted: 6,
  /** Each column that is not empty. */
  column: 11,
  /** Each King still on the table, which rewards completing its run. */
  king: 30,
  /** Added to a column's first obstacle, and less to each later one, so that short columns are cleared first. */
  shallow: 10,
  /** Each move of a plan, which keeps lines short. */
  move: 9,
  /** Against a move that splits a run. */
  split: 15,
} as const;
