import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { operatorOf } from "../admin/operator.ts";
import { play } from "../boards/still-server.ts";
import { startReceiver } from "../feed/receiver.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { describeInBrowser } from "./fixture.ts";
import { button } from "./player.ts";

const tabsOf = (page: Page) => page.getByRole("navigation").getByRole("link");
const confirm = (page: Page, name: string) => page.getByRole("dialog").getByRole("button", { name }).click();

describeInBrowser("keys and webhooks in the console", (site) => {
  async function signedIn(key: string, path: string) {
    const page = await site.visit(`admin#${path}`);
    await page.getByLabel("Operator key").fill(key);
    await button(page, "Sign in").click();
    await button(page, "Sign out").waitFor();
    return page;
  }

  test("a key that is made there opens only its own pages, and is signed out once revoked", async () => {
    const { player } = await site.server.connect();
    const owner = await signedIn(OPERATOR_KEY, "/keys");
    await button(owner, "Make a key").click();
    await owner.getByLabel("Name, such as").fill("Support");
    await owner.getByLabel(/^grant/).check();
    await confirm(owner, "Make a key");
    const support = await signedIn(
      await owner.getByLabel("The key support").inputValue(),
      `/players/${player.id}`,
    );
    await button(support, "Grant").waitFor();
    expect(await tabsOf(support).allTextContents()).toEqual(["Overview", "Players"]);
    expect(await button(support, "Ban").count()).toBe(0);
    await support.evaluate(() => (location.hash = "#/keys"));
    await support.getByText("This key cannot open that page").waitFor();

    await button(owner, "Revoke").click();
    await confirm(owner, "Revoke");
    await owner.getByText("Revoked support.").waitFor();
    await support.reload();
    await support.getByLabel("Operator key").waitFor();
  });

  test.each(["feed", "grant", "moderate", "publish"])(
    "no page that is offered to %s is refused",
    async (role) => {
      const { key } = await operatorOf(site.server).keys.create({ name: role, roles: [role] });
      const { player } = await site.server.connect();
      const page = await signedIn(key, "/");
      const refused = [];
      page.on("response", (response) => response.status() === 403 && refused.push(response.url()));
      const pages = await tabsOf(page).evaluateAll((links) => links.map(({ hash }) => hash));
      if (pages.includes("#/players")) pages.push(`#/players/${player.id}`);
      for (const hash of pages) {
        await page.evaluate((to) => (location.hash = to), hash);
        await page.locator(`nav a[aria-current][href="${hash.split("/", 2).join("/")}"]`).waitFor();
        await page.getByRole("heading", { level: 1 }).waitFor();
        await page.waitForFunction(() => !/Loading/.test(document.body.innerText));
      }
      expect(refused).toEqual([]);
      expect(pages).not.toContain("#/keys");
    },
  );

  test("a webhook is added, shows why it fails, and is tried again", async () => {
    const receiver = await startReceiver();
    try {
      receiver.answer = (response) => response.writeHead(503, { "retry-after": "600" }).end();
      const page = await signedIn(OPERATOR_KEY, "/webhooks");
      await button(page, "Add a webhook").click();
      await page.getByLabel("Address").fill(`${receiver.url}/hook?token=hush`);
      await confirm(page, "Add a webhook");
      receiver.secret = await page.getByLabel("The signing secret").inputValue();
      await play(site.server, await site.server.connect(), "resign");
      await page.getByText("The receiver answered 503.").waitFor();
      expect(await page.locator("main").innerText()).not.toContain("hush");

      receiver.answer = (response) => response.end();
      await button(page, "Try now").click();
      await confirm(page, "Try now");
      await receiver.got(2);
      await button(page, "Remove").click();
      await confirm(page, "Remove");
      await page.getByText("Removed the webhook.").waitFor();
    } finally {
      receiver.stop();
    }
  });
});
