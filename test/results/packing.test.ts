import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { lastActionAt, logLine, logText, packLog, parseLog } from "../../server/play/journal/log-text.ts";
import { packReceipt, receiptOf } from "../../server/play/sessions/packed-receipt.ts";
import { play, startAt } from "../boards/still-server.ts";

const anyText = fc.string({ unit: "binary" });
const action = fc.record({ type: anyText, to: fc.integer() }, { noNullPrototype: true });
const logs = fc.array(fc.record({ action, at: fc.maxSafeNat() }, { noNullPrototype: true }), {
  size: "medium",
});

test("a packed log reads as its lines do", () => {
  fc.assert(
    fc.property(logs, (log) => {
      for (const stored of [packLog(log), logText(log)]) {
        expect(parseLog(stored)).toEqual(log);
        expect(lastActionAt(stored)).toBe(log.at(-1)?.at ?? 0);
      }
    }),
    { seed: 1 },
  );
});

test("a log that was packed while its journal was being read is read once", () => {
  const log = [{ action: { type: "draw" }, at: 700 }];
  expect(parseLog(packLog(log) + logLine(1, 700, '{"type":"draw"}'))).toEqual(log);
});

test("any receipt comes back byte for byte, even with claims that look like packed ones", () => {
  const segment = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");
  const text = fc.oneof(
    anyText,
    fc.constantFrom('","sub":"', "\u0001\u001f", "a.b", "\ud800", "$&", "\ufeff"),
  );
  const claims = fc.dictionary(fc.oneof(text, fc.constantFrom("iss", "sub", "game", "externalId")), text);
  fc.assert(
    fc.property(claims, claims, (header, payload) => {
      const receipt = `${segment(header)}.${segment(payload)}.c2ln`;
      expect([receiptOf({ receipt: packReceipt(receipt) }), receiptOf({ receipt })]).toEqual([
        receipt,
        receipt,
      ]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("the stored forms never change", () => {
  expect(parseLog("z 1600 MzcwULA0MOCqViqpLEhVslJKKUosV6pF8ItSizPT85RqAQ==\n")).toEqual([
    { action: { type: "draw" }, at: 700 },
    { action: { type: "resign" }, at: 1600 },
  ]);
  const codes = Array.from({ length: 23 }, (_, index) => String.fromCharCode(index + 1)).join("");
  const [phrases] = receiptOf({ receipt: `${codes}\x1f\x1f` }).split(".");
  expect(Buffer.from(phrases, "base64url").toString()).toBe(
    '{"alg":"EdDSA","typ":"fairdeal-receipt+jwt","kid":""iss":"urn:uuid:"iss":"","sub":"","jti":"","iat":,"game":"' +
      '","preset":"","mode":"ranked","contestId":null,"level":null","mode":"","contestId":,"level":' +
      ',"outcome":"won","score":,"outcome":"lost","score":,"elapsedMs":,"finishedAt":,"externalId":","replayHash":"' +
      ',"pack":"","levelId":"","stars":,"aids":{"hints":,"boosters":{',
  );
});

test("a finished game's log and receipt take under half the room, and read the same", async () => {
  const server = await startAt("2030-05-15T12:00Z");
  try {
    const { id, receipt } = await play(server, await server.connect(), "fast");
    const row = await server.services.sessions.find(id);
    expect((await server.services.proof.replay(id)).receipt).toBe(receipt);
    expect(row.log.length + row.receipt.length).toBeLessThan(
      (logText(parseLog(row.log)).length + receipt.length) / 2,
    );
  } finally {
    await server.stop();
  }
});
