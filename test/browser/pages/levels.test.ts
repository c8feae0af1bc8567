import { expect, test } from "@jest/globals";
import { beat, GAME, starsIn, tiny } from "../../campaigns/world.ts";
import { ballSort, operatorOf } from "../../catalogue/documents.ts";
import { describeInBrowser } from "../fixture.ts";
import { button } from "../player.ts";
import { PHONE } from "../site.ts";
import { link, scrollsSideways, winOn } from "./visitor.ts";

describeInBrowser("packs of levels", (site) => {
  const publish = (packs) => operatorOf(site.server).catalogue.publish(ballSort({ presets: {}, packs }));

  test("a game with packs alone leads from its map through its levels to the next pack and the boards", async () => {
    await publish({
      one: { title: "Meadow", levels: [tiny(1), tiny(2)], hints: false },
      two: { title: "Forest", levels: [tiny(3)], requires: { pack: "one", stars: 6 } },
    });
    const client = await site.server.connect({ name: "Walker" });
    const page = await site.visit("", { token: client.token, ...PHONE });
    await button(page, "Play Ball Sort").click();
    await page.getByText("Earn 6 stars in Meadow to open it.").waitFor();
    await page.getByRole("link", { name: /^Meadow/ }).click();
    expect(await button(page, "Level 2, locked").isDisabled()).toBe(true);
    expect(await scrollsSideways(page)).toBe(false);
    await button(page, "Level 1, next").click();
    await page.getByText("Three stars in 3 moves").waitFor();
    expect(await button(page, "Hint").count()).toBe(0);
    await winOn(site, page);
    await page.getByRole("img", { name: "3 of 3 stars" }).waitFor();
    await button(page, "Next level").click();
    await page.getByText("Meadow · Level 2").waitFor();
    await winOn(site, page);
    await link(page, "On to Forest").waitFor();
    expect(await starsIn(client, "one")).toEqual([3, 3]);

    await link(page, "Board").click();
    await page
      .getByRole("row", { name: /Walker/ })
      .getByRole("link")
      .waitFor();
    await page.getByRole("combobox", { name: "Board" }).selectOption("All levels");
    await page
      .getByRole("row", { name: /Walker/ })
      .getByText("6", { exact: true })
      .waitFor();
  });

  test("a retired pack's board is among the earlier boards, and one that is offered is not", async () => {
    await publish({ gone: { levels: [tiny("gone")] }, stays: { levels: [tiny("stays")] } });
    const client = await site.server.connect({ name: "Veteran" });
    await beat(site.server, client, "gone", 1);
    await publish({ stays: { levels: [tiny("stays")] } });
    const page = await site.visit(`#/boards/${GAME}`, { token: client.token });
    await page.getByText("Earlier boards").click();
    await link(page, "gone").waitFor();
    expect(await page.locator(".earlier-boards a").allTextContents()).not.toContain("stays");
    await link(page, "gone").click();
    await page.getByRole("row", { name: /Veteran/ }).waitFor();
  });

  test("a long map turns its pages, and follows a level that is inserted", async () => {
    const levels = Array.from({ length: 35 }, (_, index) => tiny(index));
    await publish({ long: { levels, unlock: "all" } });
    const client = await site.server.connect();
    await beat(site.server, client, "long", 32, 2);
    const page = await site.visit(`#/games/${GAME}/long`, { token: client.token });
    await button(page, "Later levels").click();
    await button(page, "Level 32, won with 2 of 3 stars").waitFor();
    await publish({ long: { levels: [tiny("new"), ...levels], unlock: "all" } });
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await button(page, "Level 33, won with 2 of 3 stars").waitFor();
    expect(await page.locator(".level-map li").count()).toBe(6);
  });
});
