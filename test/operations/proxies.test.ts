import { afterEach, expect, test } from "@jest/globals";
import { pino } from "pino";
import { operatorOf } from "../admin/operator.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

let server: TestServer;
let logged: { code?: string; msg: string }[];
afterEach(() => server.stop());

async function start(trustProxy: string[]) {
  logged = [];
  const logger = pino({ level: "warn" }, { write: (line) => void logged.push(JSON.parse(line)) });
  server = await startServer({ addressLimits: true, trustProxy, logger });
}

/** The addresses are only text in a header. */
const from = (hops?: string) => ({ headers: hops ? { "x-forwarded-for": hops } : {} });
const warnings = async () => (await operatorOf(server).figures()).warnings;
const loggedWarnings = () => logged.filter(({ code }) => code === "proxy.untrusted");

async function countedAs(hops: string) {
  const { player } = (await server.http("POST", "/v1/auth/guest", from(hops))).body;
  const row = server.db.selectFrom("players").select("source").where("id", "=", player.id);
  return (await row.executeTakeFirstOrThrow()).source;
}

async function useUpALimit(hops?: string) {
  const visit = async () => (await server.http("POST", "/v1/auth/guest", from(hops))).status;
  for (let visitors = 0; visitors < 1000; visitors += 50)
    await Promise.all(Array.from({ length: 50 }, visit));
  expect(await visit()).toBe(429);
}

test.each([[["2"]], [["loopback", "10.0.0.0/8"]]])(
  "with the proxies %j, an address counts as itself whatever port follows it or them",
  async (trustProxy) => {
    await start(trustProxy);
    const spellings = [
      ["203.0.113.7", "203.0.113.7:51234"],
      ["203.0.113.8", "203.0.113.8:51234"],
      ["2001:db8:1::7", "[2001:db8:1::7]:443", "[2001:db8:1::7]", "2001:db8:1::7:51234"],
    ];
    const counted = [];
    for (const same of spellings)
      counted.push(
        ...new Set(await Promise.all(same.map((visitor) => countedAs(`${visitor}, 10.0.0.4:8080`)))),
      );
    expect([counted.length, new Set(counted).size]).toEqual([3, 3]);
    expect(await warnings()).toEqual([]);
  },
);

test.each([
  [[], "203.0.113.7", "127.0.0.1"],
  [["1"], "203.0.113.7, 10.0.0.4", "10.0.0.4"],
])(
  "a proxy beyond those trusted (%j) is named once in the log, and in the figures for an hour",
  async (trustProxy, hops, proxy) => {
    await start(trustProxy);
    for (let visits = 0; visits < 3; visits++) await server.http("GET", "/v1/games", from(hops));
    const message = expect.stringMatching(`^Requests from ${proxy} .* FAIRDEAL_TRUST_PROXY`);
    expect(loggedWarnings()).toMatchObject([{ msg: message }]);
    expect(await warnings()).toEqual([{ code: "proxy.untrusted", message }]);
    server.clock.advance(3_600_000);
    expect(await warnings()).toEqual([]);
  },
);

test.each([
  ["sends no header", [], undefined],
  ["has a public address", ["1"], "203.0.113.7, 198.51.100.1"],
])("a proxy that %s is warned of once its visitors are turned away", async (_, trustProxy, hops) => {
  await start(trustProxy);
  await server.http("GET", "/v1/games", from(hops));
  expect(await warnings()).toEqual([]);
  await useUpALimit(hops);
  expect(await warnings()).toMatchObject([{ message: expect.stringContaining("used up the limit") }]);
});

test("a visitor who uses up a limit behind a trusted proxy causes no warning", async () => {
  await start(["1"]);
  await useUpALimit("203.0.113.7");
  expect([await warnings(), loggedWarnings()]).toEqual([[], []]);
});
