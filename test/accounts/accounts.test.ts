import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { connect } from "fairdeal-client";
import type { Tx } from "../../server/platform/database/store.ts";
import { freePort } from "../harness/process.ts";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

const password = "correct horsé";
const newPassword = "battery staple";
let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

const refusal = (call: Promise<unknown>) =>
  call.then(
    () => "not refused",
    (error) => error.code,
  );
const operate = <Value>(work: (tx: Tx) => Promise<Value>) => server.services.core.store.transaction(work);

async function claimed(name: string) {
  const client = await server.connect();
  await client.account.claim({ name, password });
  return client;
}

describe("a guest", () => {
  test("is the same player again by their token, also after a restart", async () => {
    const { token, player } = await server.connect({ name: "__proto__" });
    await server.restart();
    expect((await server.connect({ token })).player).toEqual(player);
    expect(player).toMatchObject({ name: "__proto__", kind: "guest" });
  });

  test("gets a generated name by leaving it empty, and can change it", async () => {
    const client = await server.connect({ name: " " });
    expect(client.player.name).toMatch(/^\w+ \w+ \d+$/);
    await client.account.rename(" <b>李 ");
    expect(client.player.name).toBe("<b>李");
    expect(await refusal(client.account.rename("a\u202eb"))).toBe("account.name_invalid");
    expect((await client.account.profile()).name).toBe("<b>李");
  });

  test("cannot use a token with any part changed", async () => {
    const [one, other] = [await server.connect(), await server.connect()];
    const changed = [
      one.token.replace(one.player.id, other.player.id),
      one.token.replace(".0.", ".1."),
      one.token.replace(".0.", ".00."),
      one.token.slice(0, -1),
      "x",
    ];
    for (const token of changed) expect(await refusal(server.connect({ token }))).toBe("auth.invalid");
  });

  test("keeps their account when signing out everywhere", async () => {
    const client = await server.connect();
    const { token } = client;
    await client.account.signOutEverywhere();
    expect(await refusal(server.connect({ token }))).toBe("auth.revoked");
    expect((await client.account.profile()).kind).toBe("guest");
  });

  test("is last seen on the day of their latest request", async () => {
    const client = await server.connect();
    const lastSeen = async () =>
      Date.parse((await server.services.accounts.find(client.player.id))!.lastSeenOn);
    const first = await lastSeen();
    server.clock.advance(3 * 86_400_000);
    expect(await lastSeen()).toBe(first);
    await client.account.profile();
    expect(await lastSeen()).toBe(first + 3 * 86_400_000);
  });
});

describe("a claimed name", () => {
  test("signs in on another device, however it is typed, and makes no guest", async () => {
    const { player } = await claimed("Zoë");
    const players = () => server.db.selectFrom("players").select("id").execute();
    const before = await players();
    const other = await server.connect({
      signIn: { name: " ＺOE\u0308 ", password: password.normalize("NFD") },
    });
    expect(other.player).toEqual({ ...player, kind: "claimed", claimedName: "Zoë" });
    expect(await players()).toHaveLength(before.length);
    for (const signIn of [
      { name: "Zoë", password: newPassword },
      { name: "nobody\0", password },
    ])
      expect(await refusal(server.connect({ signIn }))).toBe("auth.wrong_password");
  });

  test("cannot be shown by anyone else, not even by those who had it first", async () => {
    const namesakes = await Promise.all(Array.from({ length: 60 }, () => server.connect({ name: "alex" })));
    const owner = await claimed("Alex");
    expect((await server.services.accounts.search("alex", 100)).map(({ id }) => id)).toEqual([
      owner.player.id,
    ]);
    const { account } = namesakes[0]!;
    for (const call of [
      () => server.connect({ name: "ALEX" }),
      () => account.rename("Al\u200bex"),
      () => account.claim({ name: "ａlex", password }),
    ])
      expect(await refusal(call())).toBe("account.name_taken");
  });

  test("goes to one of two who claim it at once, and a player claims only one", async () => {
    const clients = [await server.connect(), await server.connect(), await server.connect()];
    const claim = (index: number, name: string) => refusal(clients[index]!.account.claim({ name, password }));
    expect((await Promise.all([claim(0, "Kim"), claim(1, "KIM")])).sort()).toEqual([
      "account.name_taken",
      "not refused",
    ]);
    expect((await Promise.all([claim(2, "Lee"), claim(2, "Li")])).sort()).toEqual([
      "account.not_guest",
      "not refused",
    ]);
  });

  test("still signs in after the display name has changed", async () => {
    await (await claimed("Sam")).account.rename("Samwise");
    expect((await server.connect({ signIn: { name: "Sam", password } })).player.name).toBe("Samwise");
  });

  test("needs a password that is neither short nor the name", async () => {
    const { account } = await server.connect();
    for (const weak of ["1234567", "maximilian"])
      expect(await refusal(account.claim({ name: "Maximilian", password: weak }))).toBe(
        "account.password_weak",
      );
    expect(await refusal(account.changePassword({ password, newPassword }))).toBe("account.not_claimed");
  });

  test("changing its password needs the old one, and signs the other devices out", async () => {
    const { account, token } = await claimed("Noor");
    expect(await refusal(account.changePassword({ password: "a guess", newPassword }))).toBe(
      "auth.wrong_password",
    );
    await account.changePassword({ password, newPassword });
    expect(await refusal(server.connect({ token }))).toBe("auth.revoked");
    expect(await refusal(server.connect({ signIn: { name: "Noor", password } }))).toBe("auth.wrong_password");
    expect((await server.connect({ signIn: { name: "Noor", password: newPassword } })).player).toEqual(
      await account.profile(),
    );
  });

  test("its recovery code works once, and is replaced", async () => {
    const { account, token, player } = await claimed("Ravi");
    const recover = (recoveryCode: string) =>
      server.connect({ recover: { name: "ravi", recoveryCode, newPassword } });
    const typed = account.recoveryCode!.toLowerCase().replaceAll("-", " ");
    const outcomes = await Promise.allSettled([recover(typed), recover(typed)]);
    const recovered = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
    expect(recovered.map((client) => client.player.id)).toEqual([player.id]);
    expect(await refusal(server.connect({ token }))).toBe("auth.revoked");

    const second = recovered[0]!.account.recoveryCode!;
    const third = await recovered[0]!.account.newRecoveryCode(newPassword);
    expect(await refusal(recover(second))).toBe("auth.wrong_recovery_code");
    expect((await recover(third.recoveryCode)).player.id).toBe(player.id);
  });

  test("its password and recovery code are not stored", async () => {
    const { account } = await claimed("Ines");
    const stored = JSON.stringify(await server.db.selectFrom("players").selectAll().execute());
    for (const secret of [password, account.recoveryCode!, account.recoveryCode!.replaceAll("-", "")])
      expect(stored).not.toContain(secret);
  });
});

describe("an operator", () => {
  test("bans a player from their next request on, until it is lifted", async () => {
    const client = await claimed("Mallory");
    await operate((tx) => server.services.accounts.ban(tx, client.player.id));
    expect(await refusal(client.play("ball-sort"))).toBe("auth.banned");
    expect(await refusal(server.connect({ signIn: { name: "Mallory", password } }))).toBe("auth.banned");
    await operate((tx) => server.services.accounts.unban(tx, client.player.id));
    expect((await client.account.profile()).name).toBe("Mallory");
    expect(await refusal(operate((tx) => server.services.accounts.ban(tx, "nobody")))).toBe(
      "account.not_found",
    );
  });

  test("finds players by id or by the start of a name, and renames them", async () => {
    const { accounts } = server.services;
    const [{ player }] = await Promise.all([
      server.connect({ name: "Émile_1" }),
      server.connect({ name: "ÉMILE😀" }),
      server.connect({ name: "Emil" }),
    ]);
    const names = async (text: string, limit = 10) =>
      (await accounts.search(text, limit)).map(({ name }) => name);
    expect(await names("émi")).toEqual(["Émile_1", "ÉMILE😀"]);
    expect(await names("émi", 1)).toEqual(["Émile_1"]);
    expect(await names("%")).toEqual([]);
    await operate((tx) => accounts.rename(tx, player.id, "Polite"));
    expect(await names(` ${player.id} `)).toEqual(["Polite"]);
  });
});

describe("connecting", () => {
  test("rides out a moment without the server", async () => {
    await server.server.close();
    const connecting = server.connect({ patienceMs: 60_000 });
    await new Promise((resolve) => setTimeout(resolve, 150));
    await server.start();
    expect((await connecting).account.player.kind).toBe("guest");
  });

  test("gives up when its patience is over", async () => {
    expect(await refusal(connect(`http://127.0.0.1:${await freePort()}`, { patienceMs: 200 }))).toBe(
      "network.unreachable",
    );
  });
});
