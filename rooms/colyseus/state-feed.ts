import { Protocol } from "@colyseus/core";
import { encode, OPERATION } from "@colyseus/schema";
import type { Position } from "../../shared/contract/rules.ts";
import type { PlayStateFields } from "../../shared/protocol/room.ts";
import type { ActSocket } from "../ports.ts";
import { OWN_INDEX } from "./play-state.ts";
import type { PlayStateFormat } from "./play-state.ts";

/** Followed by a reference, to which the operations after it apply. Schema does not export it. */
const SWITCH_TO_STRUCTURE = 255;

interface Identified {
  readonly id: string;
}

/** The prefix of a string whose length takes two bytes, and the lengths for which it is worth it and always enough. */
const STRING_16 = { prefix: 0xda, shortest: 32, longest: 0xffff / 3 };

/** Far above the largest state. */
const MAX_FRAME_BYTES = 1024 * 1024;
/** Every room can use the same one, because a socket copies what it is sent. */
const scratch = Buffer.alloc(MAX_FRAME_BYTES + 0x10000);
const cursor = { offset: 0 };

/**
 * One connection's state and patches, in Schema's wire format. Positions never change, so a patch is the
 * difference between two of them. A Schema object to copy them into would add a tenth to an action's cost.
 */
export class StateFeed {
  readonly #format: PlayStateFormat;
  readonly #socket: ActSocket;
  #told: Position | null = null;
  #toldBoosters = "";
  /** The number by which the client knows each id in its maps. */
  readonly #numbers = new Map<string, number>();

  constructor(format: PlayStateFormat, socket: ActSocket) {
    this.#format = format;
    this.#socket = socket;
  }

  /** The first frame. It is a copy, because Colyseus decides when to send it. */
  whole(fields: PlayStateFields, position: Position): Uint8Array {
    begin(Protocol.ROOM_STATE);
    write(OWN_INDEX.startedAt, encode.float64, fields.startedAt);
    // A map's reference is its field's index.
    for (const { index } of this.#format.byId) write(index, encode.number, index);
    return new Uint8Array(this.#withChanges(fields, position));
  }

  patch(fields: PlayStateFields, position: Position): void {
    begin(Protocol.ROOM_STATE_PATCH);
    this.#socket.send(this.#withChanges(fields, position));
  }

  #withChanges(fields: PlayStateFields, position: Position): Uint8Array {
    const told = this.#told;
    write(OWN_INDEX.seq, encode.uint16, fields.seq);
    write(OWN_INDEX.events, encodeText, fields.events);
    write(OWN_INDEX.canUndo, encode.boolean, Number(fields.canUndo));
    write(OWN_INDEX.score, encode.number, fields.score);
    if (told === null || fields.result !== "") write(OWN_INDEX.result, encode.string, fields.result);
    // Only a booster moves the deadline under an open connection.
    if (told === null || fields.boostersUsed !== this.#toldBoosters) {
      write(OWN_INDEX.boostersUsed, encode.string, (this.#toldBoosters = fields.boostersUsed));
      write(OWN_INDEX.deadline, encode.float64, fields.deadline);
    }
    for (const { name, index } of this.#format.whole) {
      const value = fieldOf(position, name);
      if (told === null || value !== fieldOf(told, name)) write(index, encodeText, JSON.stringify(value));
    }
    for (const { name, index } of this.#format.byId) {
      const items = fieldOf(position, name) as readonly Identified[];
      const before = told === null ? [] : (fieldOf(told, name) as readonly Identified[]);
      if (items !== before) this.#writeMap(index, items, before);
    }
    if (cursor.offset > MAX_FRAME_BYTES) throw new RangeError("The view is too large to send.");
    this.#told = position;
    return scratch.subarray(0, cursor.offset);
  }

  /**
   * Both lists are in order of id, so one walk finds what has come, gone and changed. An item that a game
   * has put out of order counts as both gone and come, so what has come is written last.
   */
  #writeMap(reference: number, items: readonly Identified[], before: readonly Identified[]): void {
    scratch[cursor.offset++] = SWITCH_TO_STRUCTURE;
    encode.number(scratch, reference, cursor);
    const fresh: Identified[] = [];
    let next = 0;
    for (const item of items) {
      // Most are the same objects. Unlike `===`, this finds that out without fetching them from memory.
      if (Object.is(item, before[next])) {
        next++;
        continue;
      }
      while (next < before.length && before[next]!.id < item.id)
        this.#writeEntry(OPERATION.DELETE, before[next++]!);
      const earlier = before[next]?.id === item.id ? before[next++] : undefined;
      if (earlier !== item) fresh.push(item);
    }
    while (next < before.length) this.#writeEntry(OPERATION.DELETE, before[next++]!);
    for (const item of fresh) {
      this.#writeEntry(OPERATION.ADD, item);
      encode.string(scratch, String(item.id), cursor);
      encodeText(scratch, JSON.stringify(item), cursor);
    }
  }

  #writeEntry(operation: OPERATION, { id }: Identified): void {
    let number = this.#numbers.get(id);
    if (number === undefined) this.#numbers.set(id, (number = this.#numbers.size));
    scratch[cursor.offset++] = operation;
    encode.number(scratch, number, cursor);
  }
}

function begin(code: number): void {
  scratch[0] = code;
  cursor.offset = 1;
}

/** As `encode.string`, which copies a character at a time. */
function encodeText(bytes: Buffer, text: string, at: typeof cursor): void {
  const { prefix, shortest, longest } = STRING_16;
  if (text.length < shortest || text.length > longest || at.offset > MAX_FRAME_BYTES)
    return void encode.string(bytes, text, at);
  const length = bytes.write(text, at.offset + 3);
  bytes[at.offset] = prefix;
  at.offset = bytes.writeUInt16LE(length, at.offset + 1) + length;
}

function write<Value>(
  index: number,
  encoder: (bytes: Buffer, value: Value, at: typeof cursor) => unknown,
  value: Value,
): void {
  scratch[cursor.offset++] = index | OPERATION.ADD;
  encoder(scratch, value, cursor);
}

function fieldOf(position: Position, name: string): unknown {
  return (position as Record<string, unknown>)[name];
}
