export interface BoardScore {
  readonly playerId: string;
  /** Any finite number. */
  readonly score: number;
  /** Whole milliseconds since 1970. */
  readonly at: number;
  /** Ranks it below every entry with fewer, whatever their scores. */
  readonly demotions?: number;
}

export const BEFORE_EVERY_PLACE = "";
export const AFTER_EVERY_PLACE = "~";

/** Sorts after the digits of every finite number. */
const DEMOTED = "fff";
const ALL_BUT_THE_SIGN = 0x7fff_ffff_ffff_ffffn;
const bits = new DataView(new ArrayBuffer(8));

/** Text that sorts as a board does: the higher score, then the earlier time, then the player's id. */
export function placeOf({ playerId, score, at, demotions = 0 }: BoardScore): string {
  // Adding zero turns -0 into 0.
  bits.setFloat64(0, score + 0);
  // A negative double's bits already rise as it falls, and lie above those of every positive one.
  const falling = bits.getBigUint64(0) ^ (score < 0 ? 0n : ALL_BUT_THE_SIGN);
  const place = falling.toString(16).padStart(16, "0") + at.toString(16).padStart(12, "0") + playerId;
  return DEMOTED.repeat(demotions) + place;
}
