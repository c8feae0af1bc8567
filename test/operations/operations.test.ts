import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "@jest/globals";
import { pino } from "pino";
import { parseSettings, readEnvironment, SETTING_KEYS, variableFor } from "../../server/platform/settings.ts";
import { resign, win } from "../harness/play.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

const DAY_MS = 86_400_000;
let server;
afterEach(async () => {
  await server?.stop();
  server = undefined;
});

test("a draining node is healthy but not ready", async () => {
  server = await startServer();
  await until(async () => (await server.http("GET", "/readyz")).status === 200);
  await server.services.node.leave();
  const { status, body } = await server.http("GET", "/readyz");
  expect([status, body.error.message]).toEqual([503, "Not ready: the node is draining."]);
  expect((await server.http("GET", "/healthz")).status).toBe(200);
});

test("metrics need the operator key, and count what happens", async () => {
  server = await startServer();
  const client = await server.connect();
  await resign(await client.play("ball-sort", { mode: "ranked" }));
  await client.play("ball-sort");
  for (const token of [undefined, client.token])
    expect((await server.http("GET", "/metrics", { token })).status).toBe(401);
  const { text } = await server.http("GET", "/metrics", { token: OPERATOR_KEY });
  expect(text).toContain('fairdeal_results_total{game="ball-sort",mode="ranked",status="accepted"} 1\n');
  expect(text).toContain("fairdeal_sessions 1\n");
  expect(text).toContain("process_cpu_seconds_total");
});

test("the log is JSON, and even its debug lines and errors hold no token or seed", async () => {
  const lines: string[] = [];
  server = await startServer({ logger: pino({ level: "debug" }, { write: (line) => lines.push(line) }) });
  const client = await server.connect();
  const session = await client.play("ball-sort", { mode: "ranked" });
  await server.restart();
  const { seed } = await win(server, session);
  await server.db.schema.alterTable("ledger").renameTo("gone").execute();
  await server.http("GET", "/v1/admin/results", { token: OPERATOR_KEY });
  await server.db.schema.alterTable("gone").renameTo("ledger").execute();

  expect(lines.map((line) => JSON.parse(line).msg)).toContain("request failed");
  for (const secret of [seed, client.token, OPERATOR_KEY]) expect(lines.join("")).not.toContain(secret);
});

test("old practice sessions and unused guests expire; ranked results and claimed accounts do not", async () => {
  server = await startServer();
  const [idle, practising, ranked, claimed] = await Promise.all([1, 2, 3, 4].map(() => server.connect()));
  const practice = await practising.play("ball-sort");
  await resign(practice);
  const result = await resign(await ranked.play("ball-sort", { mode: "ranked" }));
  await claimed.account.claim({ name: "Keeper", password: "a long password" });
  const players = async () =>
    (await server.db.selectFrom("players").select("id").execute()).map(({ id }) => id).toSorted();

  await server.advance(29 * DAY_MS);
  expect(await server.services.sessions.find(practice.id)).toBeDefined();
  await server.advance(2 * DAY_MS);
  expect(await server.services.sessions.find(practice.id)).toBeUndefined();
  expect(await players()).toContain(idle.player.id);

  const recent = await server.connect();
  await server.advance(61 * DAY_MS);
  expect(await players()).toEqual([ranked, claimed, recent].map(({ player }) => player.id).toSorted());
  expect(await ranked.rank("ball-sort")).toMatchObject({ score: result.score });
});

test("the data folder is readable by its owner only", async () => {
  server = await startServer({ databaseUrl: undefined, redisUrl: undefined });
  const { data } = server.storage;
  const paths = [data, ...readdirSync(data).map((name) => join(data, name))];
  expect(paths.length).toBeGreaterThan(2);
  expect(paths.filter((path) => (statSync(path).mode & 0o077) !== 0)).toEqual([]);
});

test.each([
  [{ PORT: "http" }, /PORT/],
  [{ FAIRDEAL_TIME_ZONE: "Mars/Olympus" }, /FAIRDEAL_TIME_ZONE: expected a time zone/],
  [{ FAIRDEAL_ADDRESS_LIMIT: "off" }, /FAIRDEAL_ADDRESS_LIMIT is not a setting/],
  [{ REDIS_URL: "redis://localhost" }, /DATABASE_URL: needed beside REDIS_URL/],
  [{ FAIRDEAL_ORIGINS: "game.example" }, /FAIRDEAL_ORIGINS/],
  [{ FAIRDEAL_ORIGINS: "null" }, /FAIRDEAL_ORIGINS/],
  [{ FAIRDEAL_ORIGINS: "localhost:5173" }, /FAIRDEAL_ORIGINS/],
  [{ FAIRDEAL_ORIGINS: "file:///game/index.html" }, /FAIRDEAL_ORIGINS/],
  [{ FAIRDEAL_TRUST_PROXY: "true" }, /FAIRDEAL_TRUST_PROXY/],
  [{ FAIRDEAL_TRUST_PROXY: "0.0.0.0/0" }, /FAIRDEAL_TRUST_PROXY/],
  [{ FAIRDEAL_PORT: "8080" }, /FAIRDEAL_PORT is not a setting/],
  [{ DATABASE_URL: "postgres://me:12/34@db.example/game" }, /DATABASE_URL: .* percent-encoded/],
  [{ DATABASE_URL: "postgres://me:12?34@db.example/game" }, /DATABASE_URL: .* percent-encoded/],
  [{ DATABASE_URL: "postgres://me:ab#cd@db.example/game" }, /DATABASE_URL: .* percent-encoded/],
  [{ DATABASE_URL: "postgres://db.example/game", REDIS_URL: "redis:///0" }, /REDIS_URL: expected/],
])("the environment %j is refused by name", (environment, message) => {
  expect(() => parseSettings(readEnvironment(environment))).toThrow(message);
});

test("settings are read as people type them", () => {
  const environment = {
    FAIRDEAL_ADDRESS_LIMITS: " OFF ",
    FAIRDEAL_ORIGINS: "https://Game.example:443/, http://localhost:5173, Ionic://Localhost/",
    DATABASE_URL: "postgresql://me@/game?host=/run/postgresql",
    REDIS_URL: "REDISS://:Secret@cache.example",
    FAIRDEAL_SITE: "Off",
    PORT: "",
  };
  expect(parseSettings(readEnvironment(environment))).toMatchObject({
    addressLimits: false,
    origins: ["https://game.example", "http://localhost:5173", "ionic://localhost"],
    databaseUrl: environment.DATABASE_URL,
    redisUrl: "rediss://:Secret@cache.example",
    site: false,
    port: 2567,
  });
});

test.each(["FAIRDEAL", "FAIRDEAL_REDIS", "FAIRDEAL_NODE_1"])(
  "the variables that Kubernetes adds for the Service %s are not taken for settings",
  (service) => {
    const links = {
      SERVICE_HOST: "10.0.0.11",
      SERVICE_PORT: "2567",
      SERVICE_PORT_HTTP_API: "2567",
      PORT: "tcp://10.0.0.11:2567",
      PORT_2567_TCP: "tcp://10.0.0.11:2567",
      PORT_2567_TCP_PROTO: "tcp",
      PORT_2567_TCP_PORT: "2567",
      PORT_53_UDP_ADDR: "10.0.0.11",
    };
    const variables = Object.entries(links).map(([name, value]) => [`${service}_${name}`, value]);
    expect(readEnvironment(Object.fromEntries(variables))).toEqual({});
  },
);

test("with the site off, the API is served and no page is", async () => {
  server = await startServer({ site: false });
  for (const path of ["/", "/admin", "/index.html"])
    expect((await server.http("GET", path)).body.error.code).toBe("request.not_found");
  expect((await server.http("GET", "/v1/games")).status).toBe(200);
});

test("the docs' table has every setting and no other", () => {
  const documented = [...readFileSync("docs/settings.md", "utf8").matchAll(/^\| `([A-Z_]+)`/gm)].map(
    ([, name]) => name,
  );
  expect(documented.toSorted()).toEqual(SETTING_KEYS.map(variableFor).toSorted());
});

test("an operator can restrict the origins whose pages may call the API", async () => {
  server = await startServer({ origins: ["https://game.example", "capacitor://localhost"] });
  const from = (origin) => server.http("POST", "/v1/auth/guest", { body: {}, headers: { origin } });
  for (const origin of ["https://game.example", "capacitor://localhost"]) {
    const { status, headers } = await from(origin);
    expect([status, headers.get("access-control-allow-origin")]).toEqual([200, origin]);
  }
  expect((await from(server.url)).status).toBe(200);
  for (const origin of ["https://other.example", "ionic://localhost", "null"])
    expect((await from(origin)).body.error.code).toBe("request.origin_refused");
});
