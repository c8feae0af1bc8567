/** All that tells one mode from another. Code asks for one of these, never for a mode's name. */
export interface ModeProperties {
  /** Its results are screened, go through the ledger, can be corrected and are kept for good. */
  readonly competitive: boolean;
  /**
   * A player has one open session at most among all the modes that take the seat.
   * A unique index on `sessions` enforces it, so a new mode that does not take it needs a migration.
   */
  readonly takesSeat: boolean;
  /** The server chooses a proven deal, under the preset's time limit. Otherwise the player may name a level. */
  readonly rankedDeal: boolean;
  /** Others play the same deal, so its seed stays secret until they all have. */
  readonly sharedDeal: boolean;
  /** Any move can be undone, even one that revealed a piece, and a dead end leaves the game open. */
  readonly freeUndo: boolean;
  /** Whether it has hints, unless its pack forbids them. */
  readonly hints: boolean;
  /** Whether the catalogue may allow boosters. */
  readonly boosters: boolean;
  /** Its sessions belong to a match. */
  readonly match: boolean;
  /** The match's players play at the same time and watch each other. */
  readonly live: boolean;
  /** The match's players are strangers, paired by the queue. */
  readonly queue: boolean;
  /** The match's players gather by invitation, and may have a rematch. */
  readonly lobby: boolean;
  readonly rated: boolean;
  /** Leaving gets a new deal or wastes a stranger's time, so doing it often earns a wait. */
  readonly cooldown: boolean;
  /** The kind of board that its results count on. */
  readonly board: "scores" | "daily" | "ratings" | "tournament" | "levels" | null;
}

/** A game alone on the server's deal. Each row says how its mode differs from this. */
const SOLO = {
  competitive: true,
  takesSeat: true,
  rankedDeal: true,
  sharedDeal: false,
  freeUndo: false,
  hints: false,
  boosters: false,
  match: false,
  live: false,
  queue: false,
  lobby: false,
  rated: false,
  cooldown: false,
  board: null,
} as const satisfies ModeProperties;

const MATCH = { ...SOLO, sharedDeal: true, match: true } as const;
const DUEL = { ...MATCH, rated: true, cooldown: true, board: "ratings" } as const;

const TABLE = {
  practice: {
    ...SOLO,
    competitive: false,
    takesSeat: false,
    rankedDeal: false,
    freeUndo: true,
    hints: true,
    boosters: true,
  },
  ranked: { ...SOLO, boosters: true, cooldown: true, board: "scores" },
  daily: { ...SOLO, sharedDeal: true, board: "daily" },
  duel: { ...DUEL, live: true, queue: true },
  "async-duel": DUEL,
  private: { ...MATCH, live: true, lobby: true },
  tournament: { ...SOLO, board: "tournament" },
  campaign: { ...SOLO, takesSeat: false, rankedDeal: false, hints: true, boosters: true, board: "levels" },
} as const satisfies Record<string, ModeProperties>;

export type Mode = keyof typeof TABLE;
export const MODES: Readonly<Record<Mode, ModeProperties>> = TABLE;
export const MODE_NAMES = Object.keys(TABLE) as Mode[];

/** A property that a mode either has or lacks. */
export type ModeFlag = Exclude<keyof ModeProperties, "board">;
export type ModeWith<Flag extends ModeFlag> = {
  [Name in Mode]: (typeof TABLE)[Name][Flag] extends true ? Name : never;
}[Mode];

export function modesWith<Flag extends ModeFlag>(flag: Flag): ModeWith<Flag>[] {
  return MODE_NAMES.filter((mode): mode is ModeWith<Flag> => MODES[mode][flag]);
}
