import { expect, test } from "@jest/globals";
import { resign } from "../../harness/play.ts";
import { describeInBrowser } from "../fixture.ts";
import { button } from "../player.ts";
import { PHONE } from "../site.ts";
import { downloadedBy, link, panel, submit } from "./visitor.ts";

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
    expect(await second.evaluate(() => localStorage.length)).toBe(0);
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
