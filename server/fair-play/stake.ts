// What waits on an operator's decision, from 0 to 100. The review queue is in this order.
import { MODES } from "../../shared/protocol/modes.ts";
import type { FinishedRow } from "../play/sessions/row.ts";

/** Scripts seldom ask, so a player who does may well be an honest one who is waiting. */
export const APPEAL_STAKE = 100;
/** Of a report, or of a finding that rests on no one result. */
export const LEAST_STAKE = 10;

/** Prizes are likeliest where a contest ends. */
const CONTEST: Readonly<Partial<Record<string, number>>> = {
  tournament: 45,
  daily: 30,
  scores: 20,
  ratings: 20,
};
const TOP_OF_THE_BOARD = 50;

/** `beaten` is the share of players whom the result beats. Where that is unknown, a win is taken to stand high. */
export function stakeOf(
  { mode, outcome }: Pick<FinishedRow, "mode" | "outcome">,
  beaten: number | null,
): number {
  const height = beaten ?? (outcome === "won" ? 0.9 : 0);
  return Math.round((CONTEST[MODES[mode].board ?? ""] ?? 0) + TOP_OF_THE_BOARD * height ** 2);
}
