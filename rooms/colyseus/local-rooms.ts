// Colyseus's matchmaker, cut down to making rooms in this process and reserving their seats. It is module state.
import { LocalDriver, matchMaker } from "@colyseus/core";
import type { Presence, Room } from "@colyseus/core";
import type { Seat } from "../../shared/protocol/scalars.ts";

export { setLogger } from "@colyseus/core/Logger";

/** Rooms are reached by reference and never searched for, and LocalDriver scans its list to remove one. */
class UnlistedDriver extends LocalDriver {
  override async insert(): Promise<boolean> {
    return true;
  }
}

export async function startRooms(presence: Presence, publicAddress: string | undefined): Promise<void> {
  await matchMaker.setup(presence, new UnlistedDriver(), publicAddress);
  // As a standalone, it takes no calls from other nodes and leaves judging their health to the database.
  await matchMaker.accept(true);
}

/** `options` reaches the room's `onCreate` by reference. Null once the rooms are being stopped. */
export async function createRoom(name: string, options: object): Promise<Room | null> {
  if (matchMaker.state !== matchMaker.MatchMakerState.READY) return null;
  const { roomId } = await matchMaker.handleCreateRoom(name, options);
  return matchMaker.getLocalRoomById(roomId);
}

/** Null if the room has closed. */
export async function reserveSeat(roomId: string, auth: object): Promise<Seat | null> {
  const { processId, publicAddress } = matchMaker;
  const room = matchMaker.getLocalRoomById(roomId);
  if (!room) return null;
  const listing = { name: room.roomName, roomId, processId, publicAddress } as Parameters<
    typeof matchMaker.reserveSeatFor
  >[0];
  const seat = await matchMaker.reserveSeatFor(listing, {}, auth).catch(() => null);
  if (seat === null) return null;
  // Colyseus lets an untaken seat's timer outlive its room, and so a closed server's process.
  (room["_reservedSeatTimeouts"][seat.sessionId] as NodeJS.Timeout | undefined)?.unref();
  return { ...seat, processId };
}

export async function stopRooms(): Promise<void> {
  await matchMaker.gracefullyShutdown();
  // Colyseus leaves the timer of its statistics running.
  matchMaker.stats.reset();
}
