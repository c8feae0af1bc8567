import { LEAST_PLAYERS } from "../../../shared/protocol/matches.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../platform/time/durations.ts";
import type { Entrant, MatchRow } from "./tables.ts";

export const COUNTDOWN_MS = 3000;
/** A socket that closed this lately is taken to be reconnecting, and does not hold a start up. */
export const BLIP_MS = 1500;
/** How long past the countdown a match waits for a missing player. */
const NO_SHOW_GRACE_MS = 5000;
/** Past the grace, with time to deal to a player who came at its very end. Only the server makes a duel this late. */
const OVERDUE_MS = NO_SHOW_GRACE_MS + 2000;
/** Time to switch to another app and send the code. After that, a lobby no longer waits for the player. */
const LOBBY_AWAY_MS = MINUTE_MS;
const LOBBY_LIFE_MS = HOUR_MS;
/** A whole day, so that an entry meets the players of every time zone. */
const ENTRY_LIFE_MS = DAY_MS;
const REMATCH_WINDOW_MS = 600_000;
/** A match that nobody played is kept only for the clients that have yet to hear of its end. */
const UNPLAYED_KEPT_MS = DAY_MS;

export type Step =
  | { readonly kind: "wait"; readonly until: number | null }
  | { readonly kind: "count-down"; readonly without: readonly Entrant[] }
  | { readonly kind: "reopen-lobby"; readonly unready: readonly Entrant[] }
  | {
      readonly kind: "cancel";
      readonly reason: NonNullable<MatchRow["cancelled"]>;
      readonly noShows: readonly Entrant[];
    }
  | { readonly kind: "start" | "finish" | "close" | "forget" };

const EXPIRE: Step = { kind: "cancel", reason: "expired", noShows: [] };

export function expiryOf({ phase, created_at }: MatchRow): number | null {
  if (phase === "lobby") return created_at + LOBBY_LIFE_MS;
  return phase === "waiting" ? created_at + ENTRY_LIFE_MS : null;
}

/** What a match does next. `busy` are those of its players who are in another competitive session. */
export function nextStep(
  match: MatchRow,
  entrants: readonly Entrant[],
  busy: readonly Entrant[],
  now: number,
): Step {
  const at = (time: number, step: Step): Step => (now >= time ? step : { kind: "wait", until: time });
  const rest: Step = { kind: "wait", until: null };
  switch (match.phase) {
    case "lobby":
      return lobbyStep(expiryOf(match)!, entrants, now);
    case "waiting":
      return at(expiryOf(match)!, EXPIRE);
    case "countdown":
      return countdownStep(match, entrants, busy, now);
    case "playing":
      return entrants.every(({ progress }) => progress !== null) ? { kind: "finish" } : rest;
    case "finished":
      if (!match.live) return rest;
      return MODES[match.mode].lobby
        ? at(match.ended_at! + REMATCH_WINDOW_MS, { kind: "close" })
        : { kind: "close" };
    case "cancelled":
      return MODES[match.mode].live ? at(match.ended_at! + UNPLAYED_KEPT_MS, { kind: "forget" }) : rest;
  }
}

/** Whether leaving a duel that has not begun makes a no-show of this player. */
export function isDodging(
  match: MatchRow,
  entrants: readonly Entrant[],
  leaver: Entrant,
  now: number,
): boolean {
  const startsAt = match.starts_at!;
  // Only the match's room tells a player who their rival is.
  if (now < startsAt) return leaver.connection !== null;
  const missing = awayFor(BLIP_MS, entrants, now);
  if (missing.some((entrant) => entrant !== leaver)) return false;
  return missing.includes(leaver) || now < startsAt + OVERDUE_MS;
}

/** Those whom a lobby no longer waits for, or keeps a place for. */
export function givenUpOn(entrants: readonly Entrant[], now: number): Entrant[] {
  return awayFor(LOBBY_AWAY_MS, entrants, now);
}

/** When a private match stops waiting for a player. Null while they are there. */
export function awaitedUntil({ away_at }: Entrant): number | null {
  return away_at === null ? null : away_at + LOBBY_AWAY_MS;
}

/** From when a match can have a rematch opened: at its end, or once all who are yet to finish are given up on. */
export function rematchFrom(match: MatchRow, entrants: readonly Entrant[]): number | null {
  if (!MODES[match.mode].lobby || !match.live) return null;
  if (match.phase !== "playing") return match.ended_at;
  const waits = entrants.filter(({ progress }) => progress === null).map(awaitedUntil);
  return waits.every((until) => until !== null) ? Math.max(...waits) : null;
}

function lobbyStep(expiry: number, entrants: readonly Entrant[], now: number): Step {
  if (entrants.length === 0) return { kind: "cancel", reason: "left", noShows: [] };
  if (now >= expiry) return EXPIRE;
  const without = givenUpOn(entrants, now);
  const present = entrants.filter((entrant) => !without.includes(entrant));
  if (present.length >= LEAST_PLAYERS && present.every(({ ready }) => ready))
    return { kind: "count-down", without };
  const givenUpAt = present.map((entrant) => awaitedUntil(entrant) ?? Infinity);
  return { kind: "wait", until: Math.min(expiry, ...givenUpAt) };
}

function countdownStep(
  match: MatchRow,
  entrants: readonly Entrant[],
  busy: readonly Entrant[],
  now: number,
): Step {
  const startsAt = match.starts_at!;
  const fallThrough = (missing: readonly Entrant[]): Step => {
    if (MODES[match.mode].lobby) return { kind: "reopen-lobby", unready: missing };
    // When both are missing, the likelier cause is on the server's side.
    return { kind: "cancel", reason: "no_show", noShows: missing.length < entrants.length ? missing : [] };
  };
  if (entrants.length < LEAST_PLAYERS || entrants.some(({ ready }) => !ready)) return fallThrough([]);
  if (now < startsAt) return { kind: "wait", until: startsAt };
  if (busy.length > 0) return fallThrough(busy);
  const missing = awayFor(BLIP_MS, entrants, now);
  if (missing.length === 0) return { kind: "start" };
  const until = startsAt + NO_SHOW_GRACE_MS;
  return now < until ? { kind: "wait", until } : fallThrough(missing);
}

function awayFor(ms: number, entrants: readonly Entrant[], now: number): Entrant[] {
  return entrants.filter(({ away_at }) => away_at !== null && now - away_at >= ms);
}
