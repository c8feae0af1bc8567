import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterEach, expect, test } from "@jest/globals";
import { Operator } from "fairdeal-client/operator";
import { pino } from "pino";
import { storedKey } from "../../server/operator/keys/main-key.ts";
import { CLI } from "../harness/process.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { operatorRoutes, withId } from "./operator.ts";

let server: TestServer;
afterEach(() => server.stop());

/** Through the SDK, which tries again if a restart has closed its connection. */
const statusWith = (key: string) =>
  new Operator(server.url, key).audit().then(
    () => 200,
    ({ status }) => status,
  );

async function command(args: string[] = [], env = {}) {
  const { data, databaseUrl } = server.storage;
  const options = { env: { DATABASE_URL: databaseUrl, ...env } };
  return (
    await promisify(execFile)(process.execPath, [CLI, "operator-key", "--data", data, ...args], options)
  ).stdout;
}

test("every operator route refuses a stranger, a player and a near miss of the key", async () => {
  server = await startServer();
  const { token, player } = await server.connect();
  const routes = await operatorRoutes(server);
  expect(routes.length).toBeGreaterThan(20);
  for (const { method, path } of routes) {
    for (const tried of [undefined, token, OPERATOR_KEY.slice(0, -1), `${OPERATOR_KEY}x`]) {
      const { status, body } = await server.http(method, withId(path, player.id), { token: tried });
      expect([method, path, status, body.error?.code]).toEqual([method, path, 401, "operator.refused"]);
    }
  }
  expect((await server.http("GET", "/v1/me", { token: OPERATOR_KEY })).status).toBe(401);
});

test("the first start makes a key, names the command that prints it, and never logs it", async () => {
  let log = "";
  const logger = pino({ level: "debug" }, { write: (line) => void (log += line) });
  server = await startServer({ operatorKey: undefined, logger });
  for (const guess of ["", "undefined", OPERATOR_KEY]) expect(await statusWith(guess)).toBe(401);
  const printed = await command();
  expect(printed).toMatch(/^[0-9a-f]{64}\n$/);
  await server.restart();
  expect(await new Operator(server.url, printed).figures()).toMatchObject({ nodes: 1 });
  expect(log.match(/fairdeal operator-key/g)).toHaveLength(1);
  expect(log).not.toContain(printed.trim());
});

test("rotating the key shuts the old one out of a running server, and is audited", async () => {
  server = await startServer({ operatorKey: undefined });
  const old = await storedKey(server.db);
  expect(await statusWith(old)).toBe(200);
  const rotated = await command(["--rotate"]);
  expect(await statusWith(old)).toBe(401);
  expect((await new Operator(server.url, rotated).audit()).entries).toMatchObject([
    { action: "operator_key.rotate", address: null, subject: null, details: {} },
  ]);
});

test("a configured key retires the stored one for good, and the command cannot rotate it", async () => {
  server = await startServer({ operatorKey: undefined });
  const old = await storedKey(server.db);
  await server.restart(0, { operatorKey: OPERATOR_KEY });
  expect([await statusWith(old), await statusWith(OPERATOR_KEY)]).toEqual([401, 200]);
  await expect(command()).rejects.toThrow("This database holds no key");
  await expect(command(["--rotate"], { FAIRDEAL_OPERATOR_KEY: OPERATOR_KEY })).rejects.toThrow(
    "restart every node",
  );
  await server.restart();
  expect(await statusWith(old)).toBe(401);
});

test("wrong keys are limited per address, and no flood of them keeps the right one out", async () => {
  server = await startServer({ addressLimits: true });
  const outcome = (key: string, address: string) =>
    server.services.operatorKeys.authenticate(key, address).then(
      () => "opened",
      ({ code }) => code,
    );
  const outcomes = [];
  for (let tries = 0; tries < 1100; tries++) outcomes.push(await outcome(`guess-${tries}`, "192.0.2.1"));
  expect(outcomes.slice(9, 11)).toEqual(["operator.refused", "rate.limited"]);
  expect(await outcome(OPERATOR_KEY, "192.0.2.1")).toBe("opened");
  expect(await outcome("a-slip", "192.0.2.2")).toBe("operator.refused");
});
