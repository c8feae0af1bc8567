import { afterEach, expect, test } from "@jest/globals";
import { asOperator, DAY, GAME, moveTo, play, startAt } from "../boards/still-server.ts";

let server;
afterEach(() => server.stop());

const schedule = (terms) =>
  asOperator(server, "POST", "/tournaments/schedules", {
    name: "Evening cup",
    game: GAME,
    rounds: 1,
    pattern: "0 20 * * *",
    ...terms,
  });
const list = async (show = "current") =>
  (await asOperator(server, "GET", `/tournaments?show=${show}`)).body.tournaments;
const minute = (time) => new Date(time).toISOString().slice(5, 16);
const windows = async (show?) =>
  (await list(show)).map(({ startsAt, endsAt, status }) => `${minute(startsAt)} ${minute(endsAt)} ${status}`);

test("a schedule keeps its local hour through summer time, with the next tournament always announced", async () => {
  server = await startAt("2030-03-30T12:00Z", { timeZone: "Europe/Paris" });
  await schedule({ durationMinutes: 90, entryLimit: 8 });
  expect(await windows()).toEqual(["03-30T19:00 03-30T20:30 upcoming"]);
  await moveTo(server, "2030-03-30T19:00Z");
  expect(await windows()).toEqual(["03-30T19:00 03-30T20:30 open", "03-31T18:00 03-31T19:30 upcoming"]);
  expect((await list())[1]).toMatchObject({ name: "Evening cup", rounds: 1, entryLimit: 8, entrants: 0 });
});

test("a Friday schedule made on a Saturday first opens on the next Friday, as its preview says", async () => {
  server = await startAt("2030-05-18T12:00Z");
  const { starts } = (await asOperator(server, "GET", "/tournaments/schedules/preview?pattern=0 18 * * 5"))
    .body;
  expect(starts.map(minute)).toEqual(["05-24T18:00", "05-31T18:00", "06-07T18:00"]);
  await schedule({ pattern: "0 18 * * 5" });
  await server.advance(DAY);
  expect(await windows()).toEqual(["05-24T18:00 05-31T18:00 upcoming"]);
});

test("after an outage the missed tournaments are skipped, and the one that is due is made once", async () => {
  server = await startAt("2030-05-15T21:00Z");
  await schedule({ timeZone: "Asia/Tokyo", openNow: true });
  expect(await windows()).toEqual(["05-15T21:00 05-16T11:00 open", "05-16T11:00 05-17T11:00 upcoming"]);
  await server.restart(10 * DAY);
  const { schedules } = server.services.tournaments;
  await Promise.all([schedules.announceDue(), schedules.announceDue(), server.advance(0)]);
  expect(await windows()).toEqual(["05-25T11:00 05-26T11:00 open", "05-26T11:00 05-27T11:00 upcoming"]);
  expect(await windows("finished")).toEqual([
    "05-16T11:00 05-17T11:00 provisional",
    "05-15T21:00 05-16T11:00 provisional",
  ]);
});

test("stopping a schedule calls off its upcoming tournament, and the open one plays on", async () => {
  server = await startAt("2030-05-15T21:00Z");
  const { id } = (await schedule({ openNow: true })).body;
  server.clock.advance(1);
  const other = (await schedule({ pattern: "0 0 1 1 *", durationMinutes: 1 })).body;
  const stop = () => asOperator(server, "POST", `/tournaments/schedules/${id}/stop`);
  expect([(await stop()).body.nextAt, (await stop()).body.nextAt]).toEqual([null, null]);
  await server.advance(0);
  const own = async () => (await list()).filter(({ scheduleId }) => scheduleId === id);
  expect(await own()).toMatchObject([{ status: "open" }]);
  await play(server, await server.connect(), "resign", {
    mode: "tournament",
    tournament: (await own())[0].id,
  });
  await server.advance(3 * DAY);
  expect(await own()).toEqual([]);

  const newest = (await asOperator(server, "GET", "/tournaments/schedules?limit=1")).body;
  const rest = (await asOperator(server, "GET", `/tournaments/schedules?cursor=${newest.next}`)).body;
  expect([...newest.schedules, ...rest.schedules]).toMatchObject([other, { id, nextAt: null }]);
});

test("a scheduled tournament that is called off stays off, and the one after it still comes", async () => {
  server = await startAt("2030-05-15T12:00Z");
  await schedule({ durationMinutes: 60 });
  await asOperator(server, "POST", `/tournaments/${(await list())[0].id}/end`);
  await moveTo(server, "2030-05-15T20:00Z");
  expect(await windows()).toEqual(["05-16T20:00 05-16T21:00 upcoming"]);
  expect(await windows("finished")).toEqual([]);
  expect(await windows("cancelled")).toEqual(["05-15T12:00 05-15T12:00 cancelled"]);
});

test("a bad pattern or time zone is refused and stores nothing", async () => {
  server = await startAt("2030-05-15T12:00Z");
  for (const terms of [
    { pattern: "" },
    { pattern: "nightly" },
    { pattern: "* * * * * *" },
    { pattern: "0 0 31 2 *" },
    { timeZone: "Mars/Olympus" },
    { durationMinutes: 0 },
  ]) {
    expect([terms, (await schedule(terms)).body.error]).toEqual([
      terms,
      { code: "request.invalid", message: expect.stringMatching(`^${Object.keys(terms)[0]}: must be `) },
    ]);
  }
  expect((await asOperator(server, "GET", "/tournaments/schedules")).body).toEqual({
    schedules: [],
    next: null,
  });
  expect((await asOperator(server, "POST", "/tournaments/schedules/nothing/stop")).body.error.code).toBe(
    "tournament.schedule_not_found",
  );
});
