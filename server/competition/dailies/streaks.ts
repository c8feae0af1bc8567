import type { Daily, DailyAttempt, Streak } from "../../../shared/protocol/dailies.ts";
import type { Period } from "../../platform/time/calendar.ts";

export interface PlayedDay extends Period, Pick<DailyAttempt, "result"> {}

/** Whether a day extends a streak, breaks it, or (null) may yet do either. */
type Verdict = (result: DailyAttempt["result"]) => boolean | null;

const played: Verdict = (result) => result?.status !== "void";
const won: Verdict = (result) => {
  if (result === null) return null;
  if (result.outcome === "lost" || result.status === "void") return false;
  return result.status === "accepted" ? true : null;
};

/** `days` are in order. Streaks are worked out afresh each time, so a corrected result needs no repair. */
export function streaksOf(days: readonly PlayedDay[], todayStartsAt: number): NonNullable<Daily["streaks"]> {
  return { played: streakOf(days, todayStartsAt, played), won: streakOf(days, todayStartsAt, won) };
}

function streakOf(days: readonly PlayedDay[], todayStartsAt: number, verdictOn: Verdict): Streak {
  let run = 0;
  let best = 0;
  let reaches = -Infinity;
  for (const { startsAt, endsAt, result } of days) {
    const verdict = verdictOn(result);
    // An undecided day adds nothing. As the latest day it keeps the streak alive; any day after it starts a new one.
    if (verdict === null && startsAt === days.at(-1)!.startsAt) {
      if (startsAt === reaches) reaches = endsAt;
      break;
    }
    run = verdict ? (startsAt === reaches ? run : 0) + 1 : 0;
    reaches = endsAt;
    best = Math.max(best, run);
  }
  return { current: reaches >= todayStartsAt ? run : 0, best };
}
