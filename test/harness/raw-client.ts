import { Client } from "@colyseus/sdk";
import { until } from "./wait.ts";

/** A seat taken with Colyseus's own client, which sends whatever it is told to. */
export async function takeSeat(url: string, seat) {
  const room = await new Client(url).consumeSeatReservation(seat);
  room.reconnection.enabled = false;
  const messages: { type: string; seq: number | null; code?: string }[] = [];
  room.onMessage("*", (type, payload) => messages.push({ type, ...payload }));
  const closed = new Promise<number>((resolve) => room.onLeave(resolve));
  await until(() => room.state?.seq !== undefined);
  return {
    room,
    messages,
    closed,
    act: (seq: unknown, action: unknown) =>
      room.sendBytes("act", Buffer.from(JSON.stringify({ seq, action }))),
    frame: (bytes: number[] | Buffer) => room.connection.send(Buffer.from(bytes)),
    nextMessage: () => until(() => messages.shift()),
  };
}
