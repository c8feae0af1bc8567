// The frames of Colyseus's protocol that are read or written before it sees them.
import { getMessageBytes, Protocol } from "@colyseus/core";
import { ACT, REFUSED } from "../../shared/protocol/room.ts";

const ACT_HEADER = getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, ACT);
const CONTROL_CODES: readonly number[] = [Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.PING];

/** One byte, after which Colyseus's Defold client puts a zero. */
export function isControl(frame: Buffer): boolean {
  return CONTROL_CODES.includes(frame[0]!) && (frame.length === 1 || (frame.length === 2 && frame[1] === 0));
}

/** The text of an `act` message, or null for any other frame. */
export function actIn(frame: Buffer): string | null {
  // Some versions of the Defold client send bytes under the code of an ordinary message.
  if (frame[0] !== Protocol.ROOM_DATA_BYTES && frame[0] !== Protocol.ROOM_DATA) return null;
  for (let index = 1; index < ACT_HEADER.length; index++) if (frame[index] !== ACT_HEADER[index]) return null;
  return frame.toString("utf8", ACT_HEADER.length);
}

/** Refuses a frame that never reached a room. */
export function refusalFrame(code: string): Uint8Array {
  return getMessageBytes.raw(Protocol.ROOM_DATA, REFUSED, { seq: null, code });
}
