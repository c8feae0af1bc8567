import { expect, test } from "@jest/globals";
import { SharedCommits } from "../../server/platform/database/shared-commits.ts";

test.each([
  { kind: "a fault", code: "23505", outcomes: ["a", "23505", "c", "d"] },
  { kind: "a deadlock", code: "40P01", outcomes: ["a", "40P01", "c", "d"] },
  { kind: "an outage", code: "57P01", outcomes: ["57P01", "57P01", "57P01", "57P01"] },
])("when one item meets $kind, the four that wait get $outcomes", async ({ code, outcomes }) => {
  const commits = new SharedCommits(
    async (items) => (items.includes("b") ? Promise.reject(Object.assign(new Error(), { code })) : items),
    () => 1 / 2,
  );
  const results = ["a", "b", "c", "d"].map((item) => commits.add(item).catch((error) => error.code));
  expect(await Promise.all(results)).toEqual(outcomes);
});
