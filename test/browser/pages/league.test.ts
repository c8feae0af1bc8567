import { expect, test } from "@jest/globals";
import { operatorOf } from "../../admin/operator.ts";
import { DAY, GAME, play } from "../../boards/still-server.ts";
import { OPERATOR_KEY } from "../../harness/server.ts";
import { describeInBrowser } from "../fixture.ts";
import { PHONE } from "../site.ts";
import { choose, link, panel, scrollsSideways } from "./visitor.ts";

describeInBrowser("leagues and segments", (site) => {
  test("the league's page shows the cohort, its zones, the time left and the last period's outcome", async () => {
    const { server } = site;
    await operatorOf(server).catalogue.publish({
      games: { [GAME]: {} },
      leagues: { cup: { cohortSize: 4, promote: 2, demote: 1 } },
    });
    const names = ["Ann", "<b>Bob</b>"];
    const [ann, bob] = await Promise.all(names.map((name) => server.connect({ name })));
    const page = await site.visit("#/league", { token: ann.token, ...PHONE });
    await page.getByText("You have no place in this period").waitFor();

    const won = await play(server, ann, "fast");
    await play(server, bob, "resign");
    await page.reload();
    await page.getByText("Promotion zone").waitFor();
    expect(await page.locator("tbody :is(.league-zone, bdi)").allTextContents()).toEqual([
      "Promotion zone",
      names[0],
      "Staying",
      names[1],
    ]);
    expect(await panel(page, "Your group").textContent()).toMatch(/Ends in \d/);
    expect(await scrollsSideways(page)).toBe(false);

    await server.advance(7 * DAY);
    await page.reload();
    expect(await panel(page, "Your last period").textContent()).toMatch(
      /Promoted from Bronze.*Place 1 of 2.*Provisional/,
    );
    expect(await page.locator(".league-tiers [aria-current]").textContent()).toBe("Silver");
    await link(page, "See the places").click();
    await page.getByText(/Final in \d/).waitFor();

    await server.advance(DAY);
    await operatorOf(server).voidResult(won.id);
    const desk = await site.visit("admin#/leagues");
    await desk.getByLabel("Operator key").fill(OPERATOR_KEY);
    await desk.keyboard.press("Enter");
    await desk.getByText("1 player pending").waitFor();
    await desk.getByRole("button", { name: "Amend" }).click();
    await desk.getByRole("dialog").getByRole("button", { name: "Amend" }).click();
    await desk.getByText("Amended", { exact: true }).waitFor();
    expect((await bob.leagues.get("cup")).last).toMatchObject({ place: 1, of: 1 });
  });

  test("a board offers the player's own segment, by the name of its country", async () => {
    const [abroad, home] = [await site.server.connect(), await site.server.connect({ name: "Heidi" })];
    await operatorOf(site.server).setSegment(home.player.id, "CH");
    for (const client of [abroad, home]) await play(site.server, client, "resign");
    const page = await site.visit(`#/boards/${GAME}`, { token: home.token, ...PHONE });
    await choose(page, "Switzerland");
    await page.getByText("1 to 1 of 1 player").waitFor();
    expect(await page.locator("tbody bdi").allTextContents()).toEqual(["Heidi"]);
    expect(await scrollsSideways(page)).toBe(false);
  });
});
