import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { ActReader } from "../../rooms/act-reader.ts";
import { klondike } from "../../shared/games/klondike/game.ts";

const seq = fc.constantFrom("1", "2", "0", "01", "-1", "1.5", "1e1", "12345678901", '"1"');
const action = fc.constantFrom(
  '{"type":"draw"}',
  '{ "type": "draw" }',
  '{"type":"draw","extra":1}',
  '{"type":"undo"}',
  '{"type":"fly"}',
  '{"to":{"zone":"tableau","col":1},"type":"move","from":{"zone":"waste"}}',
  '{"type":"draw"},"seq":7',
  '{"type":"draw"},"action":{"type":"resign"}',
  '{"type":"draw"}}',
  "null",
);
const message = fc
  .tuple(seq, action, fc.constantFrom("", "\n", " ", "x"))
  .map(([number, json, end]) => `{"seq":${number},"action":${json}}${end}`);

test("what other players have sent never changes how a message is read", async () => {
  await fc.assert(
    fc.property(fc.array(message, { minLength: 100, maxLength: 200 }), (texts) => {
      const shared = new ActReader(klondike);
      for (const text of texts) expect(shared.read(text)).toEqual(new ActReader(klondike).read(text));
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("an action is logged in its canonical form, and its repeats share one object", () => {
  const reader = new ActReader(klondike);
  const move = { to: { zone: "tableau", col: 1 }, type: "move", from: { zone: "waste" }, note: "dropped" };
  const [first, second] = [1, 2].map((number) => reader.read(JSON.stringify({ seq: number, action: move })));
  expect(first.known.json).toBe(
    '{"type":"move","from":{"zone":"waste","col":0},"to":{"zone":"tableau","col":1},"count":1}',
  );
  expect(second.seq).toBe(2);
  expect(second.known).toBe(first.known);
});
