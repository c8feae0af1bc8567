import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { JournalIndex, logLine } from "../../server/play/journal/log-text.ts";

const IDS = ["a", "ab", "b_", "-"];
const line = fc.record({
  id: fc.constantFrom(...IDS),
  text: fc
    .tuple(fc.nat(), fc.nat(), fc.string({ unit: fc.constantFrom("a", "b_", " ", "\n", '"', "字") }))
    .map(([seq, at, note]) => logLine(seq, at, JSON.stringify({ type: "note", note }))),
});

test("a journal gives each session its own lines in order, whatever text the actions hold", async () => {
  await fc.assert(
    fc.property(fc.array(fc.array(line)), (rows) => {
      const journal = new JournalIndex();
      for (const row of rows) journal.add(row.map(({ id, text }) => `${id} ${text}`).join(""));
      const lines = rows.flat();
      expect(new Set(journal.sessionIds)).toEqual(new Set(lines.map(({ id }) => id)));
      for (const id of IDS) {
        const own = lines.filter((each) => each.id === id);
        expect(journal.linesOf(id)).toBe(own.map(({ text }) => text).join(""));
      }
    }),
    { seed: 1 },
  );
});
