import { Reflection } from "@colyseus/schema";
import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { playStateFormat } from "../../rooms/colyseus/play-state.ts";
import { StateFeed } from "../../rooms/colyseus/state-feed.ts";

const RULES = { name: "sample", fields: { first: "byId", note: "whole", second: "byId", count: "whole" } };
const TIMES = { boostersUsed: "{}", startedAt: 1_800_000_000_000, deadline: 1_800_000_900_000 };

// Over 255 ids, so that their numbers need more than a byte.
const itemsById = fc
  .uniqueArray(fc.record({ id: fc.nat(400).map(String), face: fc.nat(2) }), {
    selector: ({ id }) => id,
    maxLength: 200,
    size: "max",
  })
  .map((items) => items.sort((a, b) => (a.id < b.id ? -1 : 1)));
const change = fc.record(
  {
    first: itemsById,
    note: fc.string({ unit: "grapheme", maxLength: 300 }),
    second: itemsById,
    count: fc.nat(),
  },
  { requiredKeys: [] },
);
const ownFields = fc.record({
  seq: fc.nat(10_000),
  events: fc.json(),
  canUndo: fc.boolean(),
  score: fc.integer(),
});

/** As a reducer leaves them: an item that has not changed is the same object. */
function changed(position, changes) {
  const next = { ...position, ...changes };
  for (const name of ["first", "second"]) {
    if (next[name] === position[name]) continue;
    next[name] = next[name].map(
      (item) => position[name].find(({ id, face }) => id === item.id && face === item.face) ?? item,
    );
  }
  return next;
}

function asOnWire({ first, note, second, count }) {
  const map = (items) => Object.fromEntries(items.map((item) => [item.id, JSON.stringify(item)]));
  return { first: map(first), note: JSON.stringify(note), second: map(second), count: String(count) };
}

test("Colyseus's own decoder reads every state and patch as the view that was meant, and nothing else", async () => {
  const format = playStateFormat(RULES);
  await fc.assert(
    fc.property(fc.array(fc.tuple(change, ownFields), { minLength: 1 }), fc.json(), (steps, result) => {
      const decoder = Reflection.decode(format.handshake);
      const receive = (frame) => decoder.decode(frame, { offset: 1 });
      const feed = new StateFeed(format, { send: receive });
      let position = { first: [], note: "", second: [], count: 0, secret: "withheld" };
      steps.forEach(([changes, own], index) => {
        position = changed(position, changes);
        const fields = { ...own, ...TIMES, result: index === steps.length - 1 ? result : "" };
        if (index === 0) receive(feed.whole(fields, position));
        else feed.patch(fields, position);
        expect(decoder.state.toJSON()).toEqual({ ...fields, ...asOnWire(position) });
      });
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([
  ["numbers as text", ["t8", "t9", "t10", "t11"]],
  ["numbers", [0, 9, 10, 11]],
  ["letters of either case", ["a", "B", "c", "D"]],
])("no item is lost from a list that a game has sorted by id as a person would: %s", (_kind, ids) => {
  const format = playStateFormat(RULES);
  const decoder = Reflection.decode(format.handshake);
  const receive = (frame) => decoder.decode(frame, { offset: 1 });
  const feed = new StateFeed(format, { send: receive });
  const fields = { seq: 0, events: "[]", canUndo: false, score: 0, result: "", ...TIMES };
  const full = { first: ids.map((id) => ({ id })), note: "", second: [], count: 0 };
  receive(feed.whole(fields, full));
  for (const gone of full.first) {
    for (const position of [{ ...full, first: full.first.filter((item) => item !== gone) }, full]) {
      feed.patch(fields, position);
      expect(decoder.state.toJSON()).toEqual({ ...fields, ...asOnWire(position) });
    }
  }
});

test("a patch leaves out the fields and the items that have not changed", () => {
  const frames = [];
  const feed = new StateFeed(playStateFormat(RULES), {
    send: (frame) => frames.push(Buffer.from(frame).toString("latin1")),
  });
  const fields = { seq: 0, events: "[]", canUndo: false, score: 0, result: "", ...TIMES };
  const position = { first: [{ id: "kept" }], note: "steady", second: [], count: 0 };
  feed.whole(fields, position);
  feed.patch(fields, { ...position, first: [...position.first, { id: "new" }] });
  expect(frames[0]).toContain("new");
  expect(frames[0]).not.toMatch(/kept|steady/);
});

test.each([29, 30, 21_843, 21_844, 70_000])(
  "a field of %i characters of three bytes arrives whole",
  (length) => {
    const format = playStateFormat(RULES);
    const decoder = Reflection.decode(format.handshake);
    const fields = { seq: 0, events: "[]", canUndo: false, score: 0, result: "", ...TIMES };
    const position = { first: [], note: "語".repeat(length), second: [], count: 7 };
    decoder.decode(new StateFeed(format, {}).whole(fields, position), { offset: 1 });
    expect(decoder.state.toJSON()).toEqual({ ...fields, ...asOnWire(position) });
  },
);

test("a view too large for a frame is a fault, and is not sent in part", () => {
  const feed = new StateFeed(playStateFormat(RULES), {});
  const fields = { seq: 0, events: "[]", canUndo: false, score: 0, result: "", ...TIMES };
  expect(() => feed.whole(fields, { first: [], note: "x".repeat(2 ** 20), second: [], count: 0 })).toThrow(
    "too large",
  );
});

test("a whole state keeps its bytes while other rooms send theirs", () => {
  const fields = { ...TIMES, seq: 0, events: "[]", canUndo: false, score: 0, result: "" };
  const whole = (note) =>
    new StateFeed(playStateFormat(RULES), { send() {} }).whole(fields, {
      first: [],
      note,
      second: [],
      count: 0,
    });
  const mine = whole("mine");
  whole("another player's");
  expect(Buffer.from(mine).toString()).toContain("mine");
});
