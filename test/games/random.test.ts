import { createCipheriv } from "node:crypto";
import { expect, test } from "@jest/globals";
import { seededRandom } from "../../shared/contract/random.ts";

const SEED = "0123456789abcdef".repeat(4);

test("the stream is ChaCha20's, as OpenSSL makes it, across refills", () => {
  const stream = createCipheriv("chacha20", Buffer.from(SEED, "hex"), Buffer.alloc(16)).update(
    Buffer.alloc(4000),
  );
  const random = seededRandom(SEED);
  const words = Array.from({ length: 1000 }, (_, index) => stream.readUInt32LE(index * 4));
  expect(words.map(() => random.int(2 ** 32))).toEqual(words);
});

test("a number is the remainder of the next word below the bound's last whole multiple", () => {
  for (const bound of [1, 2, 3, 52, 65_537, 2 ** 31 + 1, 3 * 2 ** 30, 2 ** 32 - 1]) {
    const [words, random] = [seededRandom(SEED), seededRandom(SEED)];
    const expected = Array.from({ length: 500 }, () => words.int(2 ** 32))
      .filter((word) => word < 2 ** 32 - (2 ** 32 % bound))
      .map((word) => word % bound);
    expect(expected.map(() => random.int(bound))).toEqual(expected);
  }
});

test("a bound that does not divide the word range has no bias", () => {
  // Plain remainders would put half of these in the lowest third.
  const random = seededRandom(SEED);
  const low = Array.from({ length: 6000 }, () => random.int(3 * 2 ** 30)).filter((value) => value < 2 ** 30);
  expect(Math.abs(low.length / 6000 - 1 / 3)).toBeLessThan(0.025);
});

test("every order of a shuffle is equally likely, and the original is left alone", () => {
  const random = seededRandom(SEED);
  const items = Object.freeze([..."abcd"]);
  const counts = new Map();
  for (let round = 0; round < 24_000; round++) {
    const order = random.shuffled(items).join("");
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(24);
  // Chance exceeds 49.7 once in a thousand, at 23 degrees of freedom.
  expect([...counts.values()].reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(49.7);
});

test("a seed of the wrong length is refused", () => {
  expect(() => seededRandom("abcd").int(2)).toThrow();
});
