import type { Game } from "../shared/contract/game.ts";
import type { Result } from "../shared/protocol/sessions.ts";
import type { LogEntry, SessionState, Terms } from "../shared/session/session.ts";

/** What the log tells the one room that writes a session. */
export interface LogListener {
  /** Every action up to `seq` is committed. */
  onStored(seq: number): void;
  /** Nothing more will be stored: a write failed, or the session has another owner. */
  onRevoked(): void;
  /** The latest action is a booster that cannot be paid for. All before it are stored, and the log goes on from there. */
  onDeclined(code: string): void;
}

/** The sole right to write one session's log. */
export interface LogWriter {
  listen(listener: LogListener): void;
  /** After a booster, append nothing until it is stored or declined. */
  append(seq: number, at: number, actionJson: string): void;
  /** Resolves once every action that was appended is stored or dropped. */
  flush(): Promise<void>;
  release(): void;
}

/** A session that this process has claimed, rebuilt from its log. */
export interface ClaimedSession {
  readonly id: string;
  readonly playerId: string;
  readonly game: Game;
  readonly terms: Terms;
  /** Server time. */
  readonly startedAt: number;
  /** The match that follows this session live. */
  readonly matchId: string | null;
  readonly log: LogEntry[];
  readonly writer: LogWriter;
  /** The session's clock, in whole milliseconds. It never goes back. */
  elapsed(): number;
  /** Stores the result of a session that has ended. Rejects if the claim has been lost. */
  settle(state: SessionState): Promise<Result>;
}

/** A player as their token let them in. Once the account's `revoked_at` has moved on, they may do nothing more. */
export interface Bearer {
  readonly id: string;
  readonly revoked_at: number;
}

/** What the server adds to every seat that it reserves. */
export interface Seated {
  readonly bearer: Bearer;
}

/** A client's socket. It hands `act` messages straight over, past Colyseus's slower dispatch. */
export interface ActSocket {
  onAct: ((json: string) => void) | null;
  /** The account whose limits its frames count against. */
  playerId: string | null;
  /** Closes the socket when the bearer's token is revoked. False if that has happened already. */
  admit(bearer: Bearer): boolean;
  /** Copies the frame. */
  send(frame: Uint8Array): void;
}
