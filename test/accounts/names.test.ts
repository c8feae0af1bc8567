import { describe, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { faultOfName, generatedName, nameKey, parseName } from "../../server/accounts/names.ts";
import { newRecoveryCode, recoveryHash } from "../../server/accounts/passwords.ts";

const FAMILY = "👨\u200d👩\u200d👧\u200d👦";

describe("a display name", () => {
  test.each([
    "李",
    "김민준",
    "محمد",
    "می\u200cخواهم",
    "דָּוִד",
    "श्रीनिवास",
    "น้ำผึ้ง",
    "Nguyễn",
    "O'Brien",
    "❤\ufe0f",
    "__proto__",
    "<b>",
    FAMILY.repeat(32),
  ])("may be %s", (name) => expect(parseName(name)).toBe(name.normalize("NFC")));

  test.each([
    ["\ufeff Ann \u00a0 Lee\r\n", "Ann Lee"],
    ["Zoe\u0308", "Zoë"],
    ["\u200fمحمد\u200e", "محمد"],
    ["山田\u3000太郎", "山田 太郎"],
  ])("typed as %j is stored as %j", (typed, stored) => expect(parseName(typed)).toBe(stored));

  test.each([
    ["", /visible/],
    ["\u200b\u200d", /visible/],
    ["\u3164", /visible/],
    ["\u2800", /visible/],
    ["\u0301", /visible/],
    ["a\nb", /control/],
    ["a\0", /control/],
    ["\ud800", /control/],
    ["a\u202egnp", /direction/],
    ["\u2067a", /direction/],
    [`x${"\u0301".repeat(20)}`, /marks/],
    ["a".repeat(33), /32/],
  ])("%j is refused, with the reason", (name, reason) => expect(() => parseName(name)).toThrow(reason));

  test.each([
    ["Ann", "ａｎｎ"],
    ["Ann", "𝐀𝐍𝐍"],
    ["Ann", "A\u200bnn\u00ad"],
    ["Straße", "STRASSE"],
    ["Straße", "STRAẞE"],
    ["Οδυσσέας", "ΟΔΥΣΣΈΑΣ"],
    ["İpek", "ipek"],
    ["ﬁn", "Fin"],
    ["ｶﾞ", "ガ"],
    ["Ann Lee", "ann \u200b lee "],
  ])("%j and %j are one name", (one, other) => expect(nameKey(one)).toBe(nameKey(other)));

  test("accents tell names apart", () => expect(nameKey("Zoë")).not.toBe(nameKey("Zoe")));

  test("once stored, it is valid as it stands, and has the key of what was typed and of its other cases", async () => {
    const unit = fc.oneof(
      fc.string({ unit: "grapheme", maxLength: 1 }),
      fc.constantFrom(..."\u200b\u200e\u0301\u0307 İßς\u00a8"),
    );
    await fc.assert(
      fc.property(fc.string({ unit }), (typed) => {
        fc.pre(faultOfName(typed) === null);
        const name = parseName(typed);
        expect(parseName(name)).toBe(name);
        for (const form of [typed, name.toLowerCase(), name.normalize("NFKC")])
          expect(nameKey(form)).toBe(nameKey(name));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("a generated one is valid", () => {
    for (let count = 0; count < 100; count++) expect(parseName(generatedName())).toMatch(/^\w+ \w+ \d{4}$/);
  });
});

test("a recovery code is the same however it is copied", () => {
  for (const typed of ["01abcdefgh", " o1ABC defgh\r\n", "\ufeffOlabc–defgh", "０IＡＢＣ－ＤＥＦＧＨ"])
    expect(recoveryHash(typed)).toBe(recoveryHash("01ABC-DEFGH"));
  expect(recoveryHash("01ABC-DEFGJ")).not.toBe(recoveryHash("01ABC-DEFGH"));
  expect(newRecoveryCode()).toMatch(/^([^ILOU]{5}-){3}[^ILOU]{5}$/);
});
