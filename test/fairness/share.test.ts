import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, jest, test } from "@jest/globals";
import { accountShares, Share } from "../../server/platform/pacing/fair-share.ts";
import { TokenBucket } from "../../shared/protocol/token-bucket.ts";

test("however much costly work one share has waiting, another's is done within a turn", async () => {
  const [hog, other] = [new Share(), new Share()];
  let done = 0;
  const backlog = Array.from({ length: 200 }, async () => {
    await hog.turn();
    hog.charge(5);
    done++;
  });
  await other.turn();
  expect(done).toBe(1);
  await Promise.all(backlog);
  expect(done).toBe(200);
});

test("work is charged for the time that it takes, after its awaits too", async () => {
  const share = new Share();
  const order: string[] = [];
  const slow = share.turn().then(async () => {
    await Promise.resolve();
    void nextTurn().then(() => order.push("the loop turns"));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
  });
  await Promise.all([slow, share.turn().then(() => order.push("the next work"))]);
  expect(order).toEqual(["the loop turns", "the next work"]);
});

test("an account's use is remembered while thousands of idle ones are forgotten", () => {
  const [busy, idle] = [accountShares.of("busy"), accountShares.of("idle")];
  busy.frames.borrow(performance.now(), 100_000);
  const thinking = accountShares.of("thinking");
  thinking.frames.take(performance.now() - 1000);
  for (let count = 0; count < 3000; count++) accountShares.of(`other ${count}`);
  expect(accountShares.of("busy")).toBe(busy);
  expect(accountShares.of("thinking")).toBe(thinking);
  expect(accountShares.of("idle")).not.toBe(idle);
});

test("light use never adds up to a slice, and the same work in a rush does", () => {
  let now = performance.now();
  const clock = jest.spyOn(performance, "now").mockImplementation(() => now);
  const isFreeAfter = (pauseMs) => {
    const share = new Share();
    for (let step = 0; step < 100; step++, now += pauseMs) share.charge(0.3);
    return share.isFree;
  };
  const free = [isFreeAfter(250), isFreeAfter(10)];
  clock.mockRestore();
  expect(free).toEqual([true, false]);
});

test("a bucket's debt is paid at its rate", () => {
  const bucket = new TokenBucket({ burst: 10, perSecond: 500 });
  expect([bucket.borrow(0, 10), bucket.borrow(0, 5), bucket.borrow(4, 0)]).toEqual([0, 10, 6]);
  expect([bucket.isFullSince(29), bucket.isFullSince(30)]).toEqual([false, true]);
});

test("work that finds its share free starts at once, is charged all the same, and lets nothing else in uncharged", async () => {
  const share = new Share();
  expect(share.turnIfBusy()).toBeUndefined();
  expect(share.isFree).toBe(false);
  for (const end = performance.now() + 3; performance.now() < end;);
  await new Promise((resolve) => process.nextTick(resolve));
  expect(share.turnIfBusy()).toBeInstanceOf(Promise);
});
