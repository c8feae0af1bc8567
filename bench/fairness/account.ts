import { once } from "node:events";
import { getMessageBytes, Protocol } from "@colyseus/core";
import { WebSocket } from "ws";
import { ACT } from "../../shared/protocol/room.ts";
import type { Admission } from "../../shared/protocol/sessions.ts";

/** `seq` is the first field of every state and patch. */
const SEQ_OFFSET = 2;

/** A seat in a play room, which waits for no answer before it sends. */
export class Seat {
  readonly socket: WebSocket;
  sent: number;
  confirmed: number;

  constructor(socket: WebSocket, seq: number) {
    this.socket = socket;
    this.sent = this.confirmed = seq;
    socket.on("message", (frame: Buffer) => {
      if (frame[0] === Protocol.ROOM_STATE_PATCH) this.confirmed = frame.readUInt16LE(SEQ_OFFSET);
    });
  }

  act(action: object): void {
    const act = Buffer.from(JSON.stringify({ seq: ++this.sent, action }));
    this.socket.send(getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, ACT, undefined, act));
  }

  async drained(signal: AbortSignal): Promise<void> {
    while (this.confirmed < this.sent) await once(this.socket, "message", { signal });
  }
}

/** A guest that speaks the protocol with none of the SDK's manners. */
export class Account {
  readonly url: string;
  token = "";
  /** Requests and frames. */
  sent = 0;
  /** Ends its waiting for a backlog of actions. */
  patience = new AbortController().signal;

  constructor(url: string) {
    this.url = url;
  }

  /** Gives the reply's text, whatever its status. */
  async ask(method: string, path: string, body?: object | string, token = this.token): Promise<string> {
    this.sent++;
    const response = await fetch(this.url + path, {
      method,
      headers: token === "" ? {} : { authorization: `Bearer ${token}` },
      body: typeof body === "object" ? JSON.stringify(body) : (body ?? null),
    });
    return response.text();
  }

  async post<Reply>(path: string, body: object = {}): Promise<Reply> {
    const text = await this.ask("POST", path, body);
    if (text.startsWith('{"error"')) throw new Error(`${path} refused: ${text}`);
    return JSON.parse(text) as Reply;
  }

  async start(game: string, level?: object): Promise<string> {
    return (await this.post<Admission>("/v1/sessions", { game, level })).session.id;
  }

  /** `seq` is how many actions the session has. */
  async sit(id: string, seq = 0): Promise<Seat> {
    const { seat } = await this.post<Admission>(`/v1/sessions/${id}/resume`, { holder: "hog" });
    const socket = new WebSocket(
      `${this.url}/${seat!.processId}/${seat!.roomId}?sessionId=${seat!.sessionId}`,
    );
    await once(socket, "message");
    socket.on("error", () => {}).send(Uint8Array.of(Protocol.JOIN_ROOM));
    await once(socket, "message");
    return new Seat(socket, seq);
  }
}
