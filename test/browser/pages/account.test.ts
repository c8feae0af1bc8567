import { expect, test } from "@jest/globals";
import { operatorOf } from "../../admin/operator.ts";
import { resign } from "../../harness/play.ts";
import { describeInBrowser } from "../fixture.ts";
import { button } from "../player.ts";
import { PHONE } from "../site.ts";
import { downloadedBy, link, loseReplies, panel, scrollsSideways, submit } from "./visitor.ts";

const PASSWORD = "correct horse battery";

describeInBrowser("an account", (site) => {
  async function claimed(name: string) {
    const client = await site.server.connect();
    const { recoveryCode } = await client.account.claim({ name, password: PASSWORD });
    return { client, recoveryCode };
  }

  test("a guest who claims a name has their games on a second browser", async () => {
    const guest = await site.server.connect();
    await resign(await guest.play("ball-sort"));
    const first = await site.visit("#/profile", {
      token: guest.token,
      viewport: { width: 320, height: 640 },
    });
    await link(first, "Keep this account").click();
    await submit(first, { "Account name": "Zoë", "New password": PASSWORD });
    const code = first.getByLabel("Recovery code", { exact: true });
    expect(await code.inputValue()).toMatch(/^[\w-]{16,}$/);
    expect(await code.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
    await button(first, "I have saved it").click();
    await submit(first, { "What other players see": "李" });
    await link(first, "Profile: 李").waitFor();

    const second = await site.visit("", PHONE);
    await link(second, "Sign in").click();
    await submit(second, { "Account name": "zoë", Password: "wrong password" });
    await second.getByRole("alert").getByText("The name or the password is wrong.").waitFor();
    await submit(second, { Password: PASSWORD });
    await panel(second, "Your games").getByText("Ball Sort").waitFor();
    await second.reload();
    await link(second, "Account").click();
    await button(second, "Sign out").click();
    await link(second, "Sign in").waitFor();
    // Only the list of games stays, which is public.
    const kept = await second.evaluate(() => Object.keys(localStorage));
    expect(kept.filter((key) => !key.startsWith("fairdeal.offer:"))).toEqual([]);
  });

  test("a recovery code sets a new password, and the other device learns that it is signed out", async () => {
    const { client, recoveryCode } = await claimed("Forgetful");
    const old = await site.visit("#/account", { token: client.token });
    await old.getByText("You sign in as").waitFor();
    const page = await site.visit("#/sign-in");
    await link(page, "Forgot your password?").click();
    await page.getByText("Recover your account").waitFor();
    await submit(page, {
      "Account name": "Forgetful",
      "Your recovery": recoveryCode,
      "New password": "a newer secret",
    });
    expect(await page.getByLabel("Recovery code", { exact: true }).inputValue()).not.toBe(recoveryCode);
    await button(page, "I have saved it").click();
    await page.getByRole("heading", { name: "Forgetful" }).waitFor();
    await link(old, "Matches").click();
    await old.getByText("playing as a new guest").waitFor();
  });

  test("a claim and a recovery whose replies are lost succeed when sent again, and Escape keeps the code", async () => {
    const page = await site.visit("#/account", PHONE);
    const code = page.getByLabel("Recovery code", { exact: true });
    async function sendThroughCut(path: string, fields: Record<string, string>) {
      const mend = await loseReplies(page, path);
      await submit(page, fields);
      await page.getByText("The server is not answering").waitFor();
      await mend();
      await page.keyboard.press("Enter");
      return code.inputValue();
    }
    const first = await sendThroughCut("/v1/me/claim", {
      "Account name": "Unlucky",
      "New password": PASSWORD,
    });
    for (let presses = 0; presses < 3; presses++) {
      await page.keyboard.press("Escape");
      await page.getByRole("dialog").getByText("Have you saved the code?").waitFor();
    }
    await page.evaluate(() => void (location.hash = "#/recover"));
    expect(await code.inputValue()).toBe(first);
    await button(page, "I have saved it").click();

    const recovery = { "Account name": "Unlucky", "Your recovery": first, "New password": "a newer secret" };
    const recoveryCode = await sendThroughCut("/v1/auth/recover", recovery);
    await site.server.connect({ recover: { name: "Unlucky", recoveryCode, newPassword: PASSWORD } });
  });

  test("ten right passwords do not keep the owner from signing in", async () => {
    await claimed("Regular");
    for (let times = 0; times < 10; times++)
      await site.server.connect({ signIn: { name: "Regular", password: PASSWORD } });
    const page = await site.visit("#/sign-in");
    await submit(page, { "Account name": "Regular", Password: PASSWORD });
    await page.getByRole("heading", { name: "Regular" }).waitFor();
    expect(page.url()).toMatch(/#\/profile$/);
  });

  test("a banned player reads why, exports their data and signs out, and is told of what follows", async () => {
    const { client } = await claimed("Outcast");
    const { id } = client.player;
    const operator = operatorOf(site.server);
    const page = await site.visit("#/account", { token: client.token, ...PHONE });
    await submit(page, { "What other players see": "deleted Player" });
    await page.getByText("is kept for accounts that have been deleted").waitFor();
    await operator.ban(id, { reason: "<b>Scripts</b>", note: "Private" });
    await link(page, "Matches").click();
    await page.getByRole("heading", { name: "This account is banned" }).waitFor();
    await page.getByText("The reason given: <b>Scripts</b>").first().waitFor();
    expect(await scrollsSideways(page)).toBe(false);
    expect(JSON.parse(await downloadedBy(page, "Export")).account.id).toBe(id);
    await button(page, "Sign out").click();
    await link(page, "Sign in").click();
    await submit(page, { "Account name": "Outcast", Password: PASSWORD });
    await page.getByRole("heading", { name: "This account is banned" }).waitFor();

    await operator.unban(id);
    await operator.rename(id, "Polite", { reason: "Rude name" });
    await link(page, "Boards").click();
    const news = page.getByRole("alert", { name: "New notices" });
    for (const text of ["Your ban has been lifted", "Rude name"]) await news.getByText(text).waitFor();
    await button(page, "Got it").click();
    await news.waitFor({ state: "detached" });
    await link(page, "Profile: Polite").click();
    await panel(page, "Notices").getByText("Rude name").waitFor();
    expect(await page.content()).not.toContain("Private");
  });

  test("a change of password keeps this browser signed in, in its other tabs too", async () => {
    const page = await site.visit("#/account", { token: (await claimed("Careful")).client.token });
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await tab.getByText("You sign in as").waitFor();
    await button(page, "Change password").click();
    await submit(page, { Password: PASSWORD, "New password": "a newer secret" });
    await page.getByText("Your password has been changed.").waitFor();
    await page.reload();
    for (const each of [page, tab]) {
      await link(each, "Profile: Careful").click();
      await each.getByText("No rating yet").waitFor();
      expect(await each.getByRole("heading", { level: 1 }).textContent()).toBe("Careful");
    }
  });

  test("a player can export their data, and then delete the account with its password", async () => {
    const { client } = await claimed("Leaving");
    const page = await site.visit("#/account", { token: client.token });
    expect(JSON.parse(await downloadedBy(page, "Export")).account.id).toBe(client.player.id);
    await button(page, "Delete account").click();
    await submit(page, { Password: PASSWORD });
    await link(page, "Sign in").waitFor();
    await expect(client.account.profile()).rejects.toMatchObject({ status: 401 });
  });
});
