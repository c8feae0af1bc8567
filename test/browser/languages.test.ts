import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { operatorOf } from "../admin/operator.ts";
import { describeInBrowser } from "./fixture.ts";
import { button } from "./player.ts";
import { PHONE } from "./site.ts";

const languageOf = (page: Page) => page.locator("html").getAttribute("lang");

describeInBrowser("languages", (site) => {
  test("the site follows the browser until the player chooses, and the console stays English", async () => {
    const { token, player } = await site.server.connect();
    await operatorOf(site.server).rename(player.id, "Polite", { lock: true });
    const page = await site.visit("#/account", { ...PHONE, token, locale: "zh-CN" });
    const notice = page.getByRole("alert", { name: "新通知" });
    await notice.getByText("管理员修改了你的昵称。").waitFor();
    expect(await notice.locator("time").textContent()).toMatch(/^\d{4}年\d+月\d+日/);
    expect(await languageOf(page)).toBe("zh-Hans");
    await button(page, "修改昵称").click();
    await page.getByText("管理员已锁定你的昵称").waitFor();

    await page.goto(`${site.server.url}/#/games/klondike`);
    await page.getByText("翻三张").waitFor();
    await button(page, "开始练习").click();
    await button(page, "牌库：24 张牌").waitFor();

    await page.goto(`${site.server.url}/admin`);
    await page.getByLabel("Operator key").waitFor();
    expect(await languageOf(page)).toBe("en");

    await page.goto(`${site.server.url}/`);
    await page.getByLabel("语言").selectOption("en");
    await page.getByText("Every ranked deal").waitFor();
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    await page.reload();
    await page.getByText("Every ranked deal").waitFor();
    expect([await languageOf(page), fetched.filter((url) => url.includes("zh-Hans"))]).toEqual(["en", []]);
  });
});
