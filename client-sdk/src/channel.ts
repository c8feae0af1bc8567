import type { Rules } from "../../shared/contract/rules.ts";
import type { PlayStateFields, RefusedMessage } from "../../shared/protocol/room.ts";
import type { Seat } from "../../shared/protocol/scalars.ts";
import type { PlayState } from "../../shared/protocol/sessions.ts";
import type { FairdealError } from "./error.ts";
import type { Signal } from "./signal.ts";

/** What the server tells of a session, by socket or over HTTP. */
export type Update = Pick<
  PlayState,
  "seq" | "view" | "canUndo" | "score" | "deadline" | "events" | "result" | "boostersUsed"
>;

/** One connection to a session, a match or a queue, by socket or over HTTP. It never reconnects. */
export interface Channel {
  /** Settles with the first state. Only after that does the listener hear of a close. */
  readonly opened: Promise<void>;
  /** Sends the action that would get the number `seq`. */
  send?(seq: number, actionJson: string): void;
  /** Ends the connection as if the network had. */
  drop?(): void;
}

export interface ChannelListener<State> {
  /** `first` is true for the whole state that every connection begins with. */
  onState(state: State, first: boolean): void;
  onRefused(refusal: RefusedMessage): void;
  /** With null if there is nothing more to tell. After a retryable error, connect again. */
  onClose(error: FairdealError | null): void;
}

/** A client's way to rooms. `fairdeal-client/sockets` has it. */
export interface Sockets {
  /** False while sockets have been failing to open. */
  readonly usable: boolean;
  /** Reads the states of one socket to a play room. */
  playReader(rules: Rules): (state: PlayStateFields) => Update;
  /** `pingAfterMs` is for a room that has little news of its own. */
  open<State>(
    serverUrl: string,
    seat: Seat,
    listener: ChannelListener<State>,
    signal: Signal,
    pingAfterMs?: number,
  ): Channel;
}
