import { expect, test } from "@jest/globals";
import { DAY, GAME, HOUR, serve, server } from "../boards/scene.ts";

async function open() {
  await serve();
  const terms = { name: "Cup", game: GAME, rounds: 1, endsAt: server.clock.now() + 2 * HOUR };
  const { id } = (await server.asOperator("POST", "/tournaments", terms)).body;
  const status = async () => (await server.http("GET", `/v1/tournaments/${id}`)).body.status;
  return { round: { mode: "tournament", tournament: id }, status };
}

async function jump(ms: number) {
  server.clock.step(ms);
  await server.advance(0);
}

test("a clock that is briefly far ahead neither closes a tournament, nor cuts its review short, nor deletes a guest", async () => {
  const { round, status } = await open();
  const guest = await server.connect();
  await server.advance(HOUR);
  await jump(365 * DAY);
  await jump(-365 * DAY);
  expect(await status()).toBe("open");
  expect((await server.play(guest, "resign", round)).status).toBe("accepted");

  const idle = await server.connect();
  await server.advance(2 * HOUR);
  server.clock.advance(2 * HOUR);
  await jump(365 * DAY);
  await jump(-365 * DAY);
  expect(await status()).toBe("provisional");
  expect(await idle.account.profile()).toMatchObject({ kind: "guest" });
});

test("a jump that lasts an hour is believed", async () => {
  const { status } = await open();
  await jump(DAY);
  await server.advance(HOUR - 1);
  expect(await status()).toBe("closing");
  await server.advance(1);
  expect(await status()).toBe("provisional");
});

test("a further jump is doubted for an hour of its own", async () => {
  const { status } = await open();
  await jump(HOUR / 12);
  await server.advance(HOUR - 1);
  await jump(365 * DAY);
  await server.advance(HOUR - 1);
  expect(await status()).toBe("closing");
  await server.advance(1);
  expect(await status()).toBe("provisional");
});

test("a tournament that a server closed on starting with its clock ahead opens again once that is put right", async () => {
  const { round, status } = await open();
  server.clock.step(365 * DAY);
  await server.restart();
  await server.advance(0);
  expect(await status()).toBe("provisional");

  await jump(-365 * DAY);
  expect((await server.play(await server.connect(), "resign", round)).status).toBe("accepted");
  await server.advance(2 * HOUR);
  await server.advance(DAY);
  expect(await status()).toBe("finished");
});
