import { readFile } from "node:fs/promises";
import { expect, test } from "@jest/globals";
import { play } from "../boards/still-server.ts";
import { beat, publish, tiny } from "../campaigns/world.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { describeInBrowser } from "./fixture.ts";
import { panel } from "./pages/visitor.ts";
import { button } from "./player.ts";
import { PHONE } from "./site.ts";

describeInBrowser("the console's analytics", (site) => {
  test("charts a pack and lists the presets on a phone, and saves the CSV", async () => {
    await publish(site.server, { world: { levels: [{ ...tiny(1), title: "<b>One</b>" }, tiny(2)] } });
    const client = await site.server.connect();
    await beat(site.server, client, "world", 1);
    await play(site.server, client, "resign");

    const page = await site.visit("admin#/analytics", PHONE);
    await page.getByLabel("Operator key").fill(OPERATOR_KEY);
    await button(page, "Sign in").click();
    await panel(page, "Presets").getByText("Ranked").waitFor();
    const funnel = page.getByRole("figure").filter({ hasText: "Funnel" });
    await funnel.getByRole("img").press("ArrowRight");
    await funnel.getByText("Won it 1").waitFor();
    expect(await funnel.locator("figcaption").innerText()).toContain("1. <b>One</b>");
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download CSV of levels").click(),
    ]);
    expect(download.suggestedFilename()).toBe("ball-sort-world-levels.csv");
    expect(await readFile(await download.path(), "utf8")).toContain(",<b>One</b>,3,100,1,1,1,");
  });
});
