import { once } from "node:events";
import { getMessageBytes, Protocol } from "@colyseus/core";
import { RawSocket } from "../../rooms/colyseus/raw-socket.ts";
import { ACT } from "../../shared/protocol/room.ts";
import type { Admission } from "../../shared/protocol/sessions.ts";
import type { Enrol } from "./contender.ts";

/** `seq` is the first field of every patch. */
const SEQ_OFFSET = 2;

/** It keeps no message, so that this process needs no full collection. */
class LightSocket extends RawSocket {
  protected override onBytes(chunk: Buffer): void {
    this.parse(chunk);
  }
}

async function post<Reply>(url: string, body: object, token = ""): Promise<Reply> {
  const response = await fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url} refused: ${await response.text()}`);
  return (await response.json()) as Reply;
}

/** Fairdeal's protocol on bare `ws`, which keeps no view and only draws, so that one core can drive more sessions than through the SDK. */
export const enrol = (async (url) => {
  const { token } = await post<{ token: string }>(`${url}/v1/auth/guest`, {});
  return async () => {
    const { seat } = await post<Admission>(`${url}/v1/sessions`, { game: "klondike", mode: "ranked" }, token);
    const socket = new LightSocket(`${url}/${seat!.processId}/${seat!.roomId}?sessionId=${seat!.sessionId}`);
    await once(socket, "message");
    socket.send(Uint8Array.of(Protocol.JOIN_ROOM));
    await once(socket, "message");
    let seq = 0;
    let answer: PromiseWithResolvers<void> | null = null;
    socket.on("message", (frame: Buffer) => {
      if (frame[0] === Protocol.ROOM_STATE_PATCH && frame.readUInt16LE(SEQ_OFFSET) === seq) answer?.resolve();
      else answer?.reject(new Error("A draw was not confirmed."));
      answer = null;
    });
    return {
      act() {
        const act = Buffer.from(JSON.stringify({ seq: ++seq, action: { type: "draw" } }));
        socket.send(getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, ACT, undefined, act));
        return (answer = Promise.withResolvers()).promise;
      },
    };
  };
}) satisfies Enrol;
