import { expect, test } from "@jest/globals";
import { ballSort, operatorOf, TINY } from "../../catalogue/documents.ts";
import { win } from "../../harness/play.ts";
import { describeInBrowser } from "../fixture.ts";
import { button } from "../player.ts";
import { PHONE } from "../site.ts";
import { link } from "./visitor.ts";

describeInBrowser("a published catalogue", (site) => {
  const publish = (document) => operatorOf(site.server).catalogue.publish(document);

  test("reaches an open page, with its titles, and its preset is played in any mode", async () => {
    const page = await site.visit("", PHONE);
    await button(page, "Play Spider").waitFor();
    await publish(ballSort({ title: "Potions", presets: { tiny: { ...TINY, title: "Three high" } } }));
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await link(page, "All modes of Potions").waitFor();
    expect(await page.getByRole("article").count()).toBe(1);
    await link(page, "All modes of Potions").click();
    await button(page, "Anytime duel").click();
    await page.getByText("Anytime duel · Three high").waitFor();
    await page.getByRole("heading", { name: "Potions" }).waitFor();
  });

  test("leaves the boards of an earlier edition, and of a retired game, readable", async () => {
    await publish(ballSort({ presets: { tiny: TINY } }));
    const client = await site.server.connect({ name: "Early" });
    await win(site.server, await client.play("ball-sort", { mode: "ranked" }));
    await publish(ballSort({ presets: { tiny: { ...TINY, rankedSeconds: 200 } } }));
    const page = await site.visit("#/boards/ball-sort", PHONE);
    await page.getByText("Nobody is on this board").waitFor();
    await page.getByText("Earlier boards").click();
    await page.getByRole("link", { name: /^(tiny|Three high) \(edition 1\)/ }).click();
    await page.getByRole("row", { name: /Early/ }).waitFor();

    await publish({ games: { klondike: {} } });
    await page.reload();
    await page.getByRole("row", { name: /Early/ }).waitFor();
    expect(await link(page, "Play Ball Sort").count()).toBe(0);
  });
});
