import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { Operator, ROLES } from "fairdeal-client/operator";
import { CLI } from "../harness/process.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { operatorOf, operatorRoutes, withId } from "./operator.ts";

let server: TestServer;
beforeEach(async () => void (server = await startServer()));
afterEach(() => server.stop());

async function holderOf(name: string, ...roles) {
  return new Operator(server.url, (await operatorOf(server).keys.create({ name, roles })).key);
}

/** Who may call what, beside a key with `everything`. The first line that matches counts. */
const RIGHTS: [RegExp, string[]][] = [
  [/^GET (\/me|\/figures|\/metrics)$/, ["feed", "grant", "moderate", "publish"]],
  [/^GET \/results$/, ["feed"]],
  [/^GET \/players$/, ["grant", "moderate"]],
  [/ \/(players|users)\/\{id\}\/(grants|boosters)/, ["grant"]],
  [/\/segment$/, ["grant", "moderate"]],
  [/ \/leagues/, ["moderate", "publish"]],
  [/ \/(players|reviews|results|audit|blocked-words)/, ["moderate"]],
  [/ \/(analytics|catalogue|tournaments|boards\/\{game\}\/export)/, ["publish"]],
];

test("every operator route lets in the roles that it is meant for, and no other", async () => {
  const routes = await operatorRoutes(server);
  expect(routes.length).toBeGreaterThan(40);
  const keys = await Promise.all(
    ROLES.map((role) => operatorOf(server).keys.create({ name: role, roles: [role] })),
  );
  const [found, meant] = [{}, {}];
  for (const { method, path } of routes) {
    const name = `${method} ${path.replace("/v1/admin", "")}`;
    meant[name] = [...(RIGHTS.find(([pattern]) => pattern.test(name))?.[1] ?? []), "everything"];
    found[name] = [];
    for (const { name: role, key } of keys) {
      // The body and the query are faulty, so that a key which is let in sets off no long work.
      const body = method === "GET" ? undefined : { unknown: true };
      const reply = await server.http(method, `${withId(path, "nobody")}?unknown`, { token: key, body });
      expect([name, reply.status]).not.toEqual([name, 401]);
      if (reply.body?.error?.code !== "operator.forbidden") found[name].push(role);
    }
  }
  expect(found).toEqual(meant);
});

test("the service that pays coins cannot ban, or make itself a key that can", async () => {
  const payouts = await holderOf("payouts", "feed", "grant");
  const { player } = await server.connect();
  expect(await payouts.keys.own()).toEqual({ name: "payouts", roles: ["feed", "grant"] });
  expect((await payouts.results()).results).toEqual([]);
  await payouts.grant(player.id, { key: "prize", booster: "extraTube", count: 1 });
  await expect(payouts.ban(player.id)).rejects.toMatchObject({
    code: "operator.forbidden",
    status: 403,
    message: "This needs the role moderate, which the key payouts lacks.",
  });
  await expect(payouts.keys.create({ name: "more", roles: ["moderate"] })).rejects.toMatchObject({
    status: 403,
  });
  expect((await operatorOf(server).player(player.id)).player.bannedAt).toBeNull();
});

test("the audit log names the key behind each of many actions at once", async () => {
  const names = ["ann", "bob", "cy", "di"];
  const holders = await Promise.all(names.map((name) => holderOf(name, "moderate")));
  const clients = await Promise.all(names.map(() => server.connect()));
  await Promise.all(holders.map((holder, at) => holder.ban(clients[at].player.id, { note: names[at] })));
  const { entries } = await operatorOf(server).audit();
  expect(
    entries.map(({ action, operator, note, subject }) => `${operator} ${action} ${note ?? subject}`).sort(),
  ).toEqual([
    ...names.map((name) => `${name} player.ban ${name}`),
    ...names.map((name) => `main operator_key.create ${name}`),
  ]);
});

test("a key is stored only as a hash, and a repeated request gives the same one", async () => {
  const make = () =>
    operatorOf(server).keys.create(
      { name: " Shop ", roles: ["grant"] },
      { idempotencyKey: "a-request-sent-twice" },
    );
  const made = await make();
  expect([made.name, await make()]).toEqual(["shop", made]);
  for (const table of ["operator_keys", "audit_log", "kept_replies"])
    expect(JSON.stringify(await server.db.selectFrom(table).selectAll().execute())).not.toContain(made.key);
  expect(await operatorOf(server).keys.list()).toEqual([
    { name: "shop", roles: ["grant"], createdAt: expect.any(Number), madeBy: null, revokedAt: null },
  ]);
});

test("a revoked key stops at once, the others go on, and its name is never given again", async () => {
  const [old, other] = [await holderOf("old", "everything"), await holderOf("other", "feed")];
  const { keys } = operatorOf(server);
  const { revokedAt } = await keys.revoke("old");
  await expect(old.figures()).rejects.toMatchObject({ code: "operator.refused" });
  expect((await other.keys.own()).name).toBe("other");
  server.clock.advance(1000);
  expect((await keys.revoke("OLD")).revokedAt).toBe(revokedAt);
  expect((await keys.list()).map(({ name }) => name)).toEqual(["other", "old"]);
  for (const [call, code] of [
    [() => keys.create({ name: "Old", roles: ["feed"] }), "operator.name_taken"],
    [() => keys.create({ name: "main", roles: ["feed"] }), "operator.name_taken"],
    [() => keys.create({ name: "none", roles: [] }), "request.invalid"],
    [() => keys.create({ name: "root", roles: ["root"] }), "request.invalid"],
    [() => keys.create({ name: "<b>", roles: ["feed"] }), "request.invalid"],
    [() => keys.revoke("main"), "request.invalid"],
    [() => keys.revoke("nobody"), "operator.key_not_found"],
  ])
    await expect(call()).rejects.toMatchObject({ code });
  expect(await new Operator(server.url, OPERATOR_KEY).keys.own()).toEqual({
    name: "main",
    roles: ["everything"],
  });
});

test("revoking a key revokes the keys that came of it and pauses their webhooks, and no others", async () => {
  const main = operatorOf(server);
  const under = async (maker: Operator, name: string) =>
    new Operator(server.url, (await maker.keys.create({ name, roles: ["everything"] })).key);
  const leaver = await under(main, "leaver");
  const grandchild = await under(await under(leaver, "child"), "grandchild");
  const other = await under(main, "other");
  const hook = { url: `${server.url}/nowhere`, results: true };
  for (const maker of [leaver, grandchild, other, main]) {
    await maker.webhooks.create(hook);
    server.clock.advance(1);
  }

  await main.keys.revoke("leaver");
  await expect(grandchild.figures()).rejects.toMatchObject({ code: "operator.refused" });
  expect((await main.keys.list()).map((key) => [key.name, key.madeBy, key.revokedAt !== null])).toEqual([
    ["other", null, false],
    ["child", "leaver", true],
    ["grandchild", "child", true],
    ["leaver", null, true],
  ]);
  const states = async () => (await main.webhooks.list()).map(({ state }) => state);
  expect(await states()).toEqual(["paused", "paused", "working", "working"]);
  await main.webhooks.resume((await main.webhooks.list())[0].id);
  await main.keys.revoke("leaver");
  expect(await states()).toEqual(["working", "paused", "working", "working"]);
});

test("the command makes, lists and revokes keys from another process, while the server runs", async () => {
  const { data, databaseUrl } = server.storage;
  const env = { DATABASE_URL: databaseUrl };
  const command = async (verb: string, ...args: string[]) =>
    (
      await promisify(execFile)(process.execPath, [CLI, "operator-keys", verb, "--data", data, ...args], {
        env,
      })
    ).stdout;
  const holder = new Operator(server.url, await command("create", "payouts", "--roles", "Grant, feed"));
  expect(await holder.keys.own()).toEqual({ name: "payouts", roles: ["feed", "grant"] });
  expect(await command("list")).toMatch(/^payouts {2}feed,grant {2}\S+ {2}in use\n$/);
  await expect(command("create", "payouts", "--roles", "feed")).rejects.toMatchObject({
    stderr: "A key has that name, or has had it. Choose another.\n",
  });
  await command("revoke", "payouts");
  await expect(holder.keys.own()).rejects.toMatchObject({ status: 401 });
});
