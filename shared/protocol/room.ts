/** The one message that a client sends, as bytes: the UTF-8 JSON of an `ActMessage`. */
export const ACT = "act";

export interface ActMessage {
  /** The number that the action would get: one more than the last. */
  readonly seq: number;
  readonly action: unknown;
}

export const REFUSED = "refused";

export interface RefusedMessage {
  /** Null where the frame was refused unread. */
  readonly seq: number | null;
  readonly code: string;
}

/** Sent, with `{seq}`, for an action that had been applied already. */
export const ACKNOWLEDGED = "acknowledged";

/** Why the server closed a socket. After any other code, ask for a seat again. */
export const CLOSE = {
  /** The room's work is over, and its last state has been sent. */
  finished: 4100,
  /** Another tab or device has the session now. */
  takenOver: 4101,
  /** Ask for a seat again. The close reason is an error code. */
  reconnect: 4102,
} as const;

/** A play room's state, besides one JSON string (or map of them) per field of the view. */
export interface PlayStateFields {
  seq: number;
  /** JSON: a list of events for each action that the latest patch confirmed, ending with `seq`. */
  events: string;
  canUndo: boolean;
  /** The score if the session ended now. */
  score: number;
  /** Server time in milliseconds. */
  startedAt: number;
  /** Server time in milliseconds, or 0 for no limit. An outage or extra time moves it later. */
  deadline: number;
  /** JSON: the `Result`, once it is stored. Empty until then. */
  result: string;
  /** JSON: how many of each booster the session has used. */
  boostersUsed: string;
}

/** What a play room tells a match of its session: never a position. */
export interface Progress {
  readonly sessionId: string;
  readonly playerId: string;
  /** From 0 to 1. */
  readonly progress: number;
  readonly moves: number;
  readonly score: number;
}

export function progressTopic(matchId: string): string {
  return `progress:${matchId}`;
}
