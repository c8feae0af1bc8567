import { afterAll, beforeAll, expect, jest, test } from "@jest/globals";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { ERRORS } from "../shared/protocol/errors.ts";
import { win } from "./harness/play.ts";
import { OPERATOR_KEY, startServer } from "./harness/server.ts";
import type { TestServer } from "./harness/server.ts";

type Content = { content: Record<string, { schema: { required?: string[] } }> };
interface Operation {
  method: string;
  path: string;
  operationId: string;
  security: Record<string, []>[];
  parameters: { name: string; in: string }[];
  requestBody: Content;
  responses: { 200: Content };
}

let server: TestServer;
let api: Awaited<ReturnType<TestServer["http"]>>["body"];
let operations: Operation[];
beforeAll(async () => {
  server = await startServer();
  api = (await server.http("GET", "/v1/openapi.json")).body;
  operations = Object.entries<object>(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
});
afterAll(() => server.stop());

const ajv = new Ajv2020({ strict: false, validateFormats: false });
const faults = (schema: object, value: unknown) => (ajv.validate(schema, value) ? [] : ajv.errors);
const jsonOf = (part: Content) => part.content["application/json"]!.schema;

/** As the server routes: a fixed segment before a parameter. */
function operationAt(method: string, pathname: string) {
  return operations
    .filter(
      (each) =>
        each.method === method && new RegExp(`^${each.path.replace(/{\w+}/g, "[^/]+")}$`).test(pathname),
    )
    .sort((one, other) => one.path.split("{").length - other.path.split("{").length)[0];
}

test("the document is valid OpenAPI 3.1", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(api))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(() => validator.resolveRefs()).not.toThrow();
});

test("each operation has an id of its own, and declares the parameters of its path", () => {
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { path, parameters } of operations) {
    const declared = parameters.filter((each) => each.in === "path").map(({ name }) => `{${name}}`);
    expect([path, ...declared.sort()]).toEqual([path, ...(path.match(/{\w+}/g) ?? []).sort()]);
  }
});

test("it tells what is required from what has a default, and lists every error code", () => {
  const start = api.paths["/v1/sessions"].post.requestBody;
  expect([start.required, jsonOf(start).required]).toEqual([true, ["game"]]);
  expect(api.paths["/v1/auth/guest"].post.requestBody.required).toBe(false);
  expect(api.paths["/v1/me/history"].get.parameters).toContainEqual({
    name: "limit",
    in: "query",
    required: false,
    schema: expect.objectContaining({ default: 20, maximum: 100 }),
  });
  expect(api["x-error-codes"].map(({ code }: { code: string }) => code)).toEqual(Object.keys(ERRORS));
});

test("exactly the operations documented as secured refuse a caller without a token", async () => {
  for (const { method, path, security } of operations) {
    const { status, body } = await server.http(method, path.replace(/{\w+}/g, "x"));
    const secured = security.length > 0 && security.every((each: object) => Object.keys(each).length > 0);
    // The operator's routes may also answer that too many wrong keys were tried.
    const refused = status === 401 || status === 429;
    expect({ method, path, secured: refused }).toEqual({ method, path, secured });
    if (status >= 400 && body) expect(faults(api.components.schemas.Error, body)).toEqual([]);
  }
});

test("real requests and replies fit their documented schemas", async () => {
  await server.stop();
  server = await startServer();
  const exchanges: { method: string; pathname: string; sent: unknown; reply: Response }[] = [];
  const realFetch = fetch;
  const listener = jest.spyOn(globalThis, "fetch").mockImplementation(async (url, init) => {
    const reply = await realFetch(url, init);
    const sent = init?.body && JSON.parse(init.body as string);
    if (reply.ok)
      exchanges.push({
        method: init!.method!,
        pathname: new URL(url as string).pathname,
        sent,
        reply: reply.clone(),
      });
    return reply;
  });

  const client = await server.connect();
  const [name, password] = ["Ann", "correct horse"];
  const { recoveryCode } = await client.account.claim({ name, password });
  await client.account.rename("Annie");
  const session = await client.play("ball-sort", { mode: "ranked" });
  await win(server, session);
  await client.resume(session.id);
  await client.play("klondike");
  const known: Record<string, string> = {
    id: session.id,
    game: "ball-sort",
    preset: "classic",
    playerId: client.player.id,
  };
  for (const { method, path, security } of operations) {
    const token = security[0]?.operator ? OPERATOR_KEY : client.token;
    if (method === "GET")
      await server.http(
        method,
        path.replace(/{(\w+)}/g, (_: string, key: string) => known[key] ?? "x"),
        { token },
      );
  }
  await client.account.signOutEverywhere();
  await client.account.changePassword({ password, newPassword: password });
  await server.connect({ recover: { name, recoveryCode, newPassword: password } });
  const { account } = await server.connect({ signIn: { name, password } });
  await account.newRecoveryCode(password);
  await account.delete({ password });
  listener.mockRestore();

  const checked = new Set();
  for (const { method, pathname, sent, reply } of exchanges) {
    const { path, requestBody, responses } = operationAt(method, pathname);
    const [mediaType] = reply.headers.get("content-type")!.split(";");
    expect([path, Object.keys(responses[200].content)]).toEqual([path, [mediaType]]);
    if (sent) expect([path, faults(jsonOf(requestBody), sent)]).toEqual([path, []]);
    if (mediaType!.endsWith("json"))
      expect([path, faults(responses[200].content[mediaType!].schema, await reply.json())]).toEqual([
        path,
        [],
      ]);
    checked.add(`${method} ${path}`);
  }
  expect(checked.size).toBeGreaterThanOrEqual(20);
});
