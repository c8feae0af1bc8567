// Each test pins something that rooms/colyseus/ relies on and that Colyseus or `ws` does not promise.
import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getMessageBytes, LocalPresence, matchMaker, Protocol } from "@colyseus/core";
import { logger } from "@colyseus/core/Logger";
import { afterAll, beforeAll, describe, expect, jest, test } from "@jest/globals";
import { WebSocket, WebSocketServer } from "ws";
import { actIn, isControl } from "../../rooms/colyseus/frames.ts";
import {
  createRoom,
  reserveSeat,
  setLogger,
  startRooms,
  stopRooms,
} from "../../rooms/colyseus/local-rooms.ts";
import { QuietRoom } from "../../rooms/colyseus/quiet-room.ts";
import { RawSocket } from "../../rooms/colyseus/raw-socket.ts";
import { RedisChannels, RelayedPresence } from "../../rooms/colyseus/redis-relay.ts";
import { ACT } from "../../shared/protocol/room.ts";
import { until } from "../harness/wait.ts";

describe("ws", () => {
  class HeldSocket extends RawSocket {
    held: Buffer[] = [];
    protected override onBytes(chunk: Buffer) {
      this.held.push(chunk);
    }
  }

  async function connection() {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0, WebSocket: HeldSocket });
    await once(server, "listening");
    const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
    const [[socket]] = await Promise.all([once(server, "connection"), once(client, "open")]);
    server.close();
    return { client, socket };
  }

  test("parses nothing until it is handed the bytes, and then emits their frames at once", async () => {
    const { client, socket } = await connection();
    const heard = [];
    socket.on("message", (data) => heard.push(String(data)));
    client.send("one");
    client.send("two");
    await until(() => Buffer.concat(socket.held).length === 18);
    expect(heard).toEqual([]);
    socket.parse(Buffer.concat(socket.held));
    expect(heard).toEqual(["one", "two"]);
    client.terminate();
  });

  test.each([0, 125, 126, 70_000])("frames %i bytes as a binary message", async (length) => {
    const { client, socket } = await connection();
    const data = Buffer.alloc(length, 7);
    socket.writeFrame(data);
    const [received, isBinary] = await once(client, "message");
    expect([data.equals(received), isBinary]).toEqual([true, true]);
    client.terminate();
  });
});

test("an act and a control frame are told from any other", () => {
  const frame = (type) =>
    Buffer.from(getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, type, undefined, Buffer.from("{}")));
  expect([actIn(frame(ACT)), actIn(frame("other"))]).toEqual(["{}", null]);
  // The numbers that clients in the field send.
  expect([10, 12, 18, 13].map((code) => isControl(Buffer.from([code])))).toEqual([true, true, true, false]);
});

test("Colyseus logs to the logger that it is given", () => {
  const [before, ours] = [logger, { ...console }];
  setLogger(ours);
  expect(logger).toBe(ours);
  setLogger(before);
});

describe("the matchmaker", () => {
  class Probe extends QuietRoom<object, object> {
    options: unknown;
    override onCreate(options: unknown) {
      this.options = options;
    }
  }
  const presence = new LocalPresence();
  beforeAll(async () => {
    await startRooms(presence, "example.test");
    matchMaker.defineRoomType("probe", Probe);
  });
  afterAll(() => jest.restoreAllMocks());

  test("makes a room that gets its options by reference, is in no list, and keeps no quick timer", async () => {
    const intervals = jest.spyOn(globalThis, "setInterval");
    const session = new Map();
    const room = await createRoom("probe", { session });
    expect(room.options.session).toBe(session);
    expect(await matchMaker.query({})).toEqual([]);
    expect(intervals.mock.calls.map(([, ms]) => ms)).toEqual([room.patchRate]);
  });

  test("gives a room one topic of its own, which begins with $", async () => {
    const before = await presence.channels();
    const { roomId } = await createRoom("probe", {});
    expect((await presence.channels()).filter((topic) => !before.includes(topic))).toEqual([`$${roomId}`]);
  });

  test("reserves a seat for 15 s, on a timer that keeps no process alive", async () => {
    const { roomId } = await createRoom("probe", {});
    const timeouts = jest.spyOn(globalThis, "setTimeout");
    const seat = await reserveSeat(roomId, {});
    expect(seat).toMatchObject({ name: "probe", roomId, publicAddress: "example.test" });
    const index = timeouts.mock.calls.findIndex(([, ms]) => ms === 15_000);
    expect(timeouts.mock.results[index].value.hasRef()).toBe(false);
  });

  test("has no room and no seat to give once it has stopped", async () => {
    const { roomId } = await createRoom("probe", {});
    await stopRooms();
    expect([await createRoom("probe", {}), await reserveSeat(roomId, {})]).toEqual([null, null]);
  });
});

test("the Redis presence has two clients of its own, and a relay delivers locally without them", async () => {
  const channels = new RedisChannels({ lazyConnect: true, path: "never-opened.sock" });
  expect([channels.publisher.status, channels.subscriber.status]).toEqual(["wait", "wait"]);
  expect(channels.publisher).not.toBe(channels.subscriber);
  // Ended, so that no command opens them.
  for (const client of [channels.publisher, channels.subscriber]) client.disconnect();
  await nextTurn();
  expect([channels.publisher.status, channels.subscriber.status]).toEqual(["end", "end"]);

  const presence = new RelayedPresence(channels, "prefix:");
  const heard = [];
  await presence.subscribe("topic", (data) => heard.push(data));
  presence.publish("topic", 1);
  expect(heard).toEqual([1]);
});
