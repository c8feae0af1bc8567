import { fileURLToPath } from "node:url";
import { expect, test } from "@jest/globals";
import { win } from "../../harness/play.ts";
import { OPERATOR_KEY } from "../../harness/server.ts";
import { describeInBrowser } from "../fixture.ts";
import { button, gameOn } from "../player.ts";
import { PHONE } from "../site.ts";
import type { Site } from "../site.ts";
import { choose, link, panel, resignOn, submit, winOn } from "./visitor.ts";

const HOUR_MS = 3_600_000;
const levels = fileURLToPath(new URL("../../../examples/levels", import.meta.url));

function playingAlone(site: Site) {
  test("practice deals the chosen variant and difficulty, and the home page leads back into it", async () => {
    const client = await site.server.connect();
    const page = await site.visit("", { token: client.token, ...PHONE });
    await link(page, "All modes of Klondike").click();
    await choose(page, "Draw three");
    await choose(page, "Easy");
    await button(page, "Practise").click();
    const { id } = await gameOn(site, page);
    expect(await client.sessionInfo(id)).toMatchObject({ preset: "draw-3", difficulty: "easy" });
    await page.goto(site.server.url);
    await link(page, "Continue").click();
    expect((await gameOn(site, page)).id).toBe(id);
  });

  test("a variant with unproven deals says so, and offers practice alone", async () => {
    const page = await site.visit("#/games/spider");
    await choose(page, "Four suits");
    await page.getByText("These deals are unproven").waitFor();
    expect(await page.locator(".modes h2").allTextContents()).toEqual(["Practice"]);
    await button(page, "Practise").click();
    const row = await site.server.services.sessions.find((await gameOn(site, page)).id);
    expect(row.preset).toBe("four-suits");
  });

  test("the operator's levels are offered by name", async () => {
    const client = await site.server.connect();
    const page = await site.visit("#/games/ball-sort", { token: client.token });
    await panel(page, "House levels").getByText("ball-sort-first-steps").click();
    expect((await client.sessionInfo((await gameOn(site, page)).id)).level).toBe("ball-sort-first-steps");
  });

  test("a numbered deal is the one that players know by that number", async () => {
    const page = await site.visit("#/games/freecell");
    await submit(page, { "Deal number": "1" });
    const { position } = await (await gameOn(site, page)).state();
    expect(position.tableau[0]).toEqual(["JD", "KD", "2S", "4C", "3S", "6D", "6S"]);
  });

  test("the ladder shows what is won, and opens the next level only", async () => {
    const client = await site.server.connect();
    await win(site.server, await client.play("ball-sort", { level: 1 }));
    const page = await site.visit("#/games/ball-sort", { token: client.token });
    await page.getByRole("button", { name: /^Level 1, won/ }).waitFor();
    expect(await button(page, "Level 3, locked").isDisabled()).toBe(true);
    await button(page, "Level 2, next").click();
    expect((await client.sessionInfo((await gameOn(site, page)).id)).level).toBe(2);
  });

  test("the daily has one attempt, whose replay opens once the day is past", async () => {
    const client = await site.server.connect({ name: "Dee" });
    const { endsAt, now } = await client.dailies.get("ball-sort");
    await site.server.advance(endsAt - now);
    const page = await site.visit("#/daily/ball-sort", { token: client.token });
    await button(page, "Play today's deal").click();
    await winOn(site, page);
    await link(page, "Replay").click();
    await page.getByText(/^This replay opens in/).waitFor();
    await page.goBack();
    await link(page, "Board").click();
    await page.getByText("You are in place 1 of 1").waitFor();
    await page.getByRole("row", { name: /Dee/ }).waitFor();
    expect(await panel(page, "Today").getByRole("definition").allTextContents()).toEqual(["1", "1", "1"]);
    expect(await button(page, "Play today's deal").or(link(page, "Replay of Dee")).count()).toBe(0);

    await site.server.advance(25 * HOUR_MS);
    await page.goto(site.server.url);
    await link(page, "Daily").click();
    await choose(page, "Ball Sort");
    await button(page, "Play today's deal").waitFor();
    await panel(page, "Day by day").getByRole("link").click();
    await link(page, "Replay of Dee").click();
    await page.getByText("Verified", { exact: true }).waitFor();
  });

  test("a place is taken before a tournament starts, and a round puts its player in the standings", async () => {
    const startsAt = site.server.clock.now() + HOUR_MS;
    const body = { name: "<i>Cup</i>", game: "ball-sort", rounds: 2, startsAt, endsAt: startsAt + HOUR_MS };
    await site.server.http("POST", "/v1/admin/tournaments", { token: OPERATOR_KEY, body });
    const client = await site.server.connect({ name: "Tam" });
    const page = await site.visit("#/tournaments", { token: client.token });
    await link(page, "<i>Cup</i>").click();
    await button(page, "Take a place").click();
    await page.getByText("You have a place").waitFor();
    await site.server.advance(HOUR_MS);
    await page.reload();
    await button(page, "Play round 1").click();
    const id = await winOn(site, page);
    await link(page, "Board").click();
    await page.getByRole("row", { name: /Tam/ }).waitFor();
    const { score } = (await client.sessionInfo(id)).result;
    expect(await page.getByRole("row", { name: /Tam/ }).getByRole("cell").allTextContents()).toEqual([
      "1",
      score.toLocaleString("en"),
    ]);
    await button(page, "Play round 2").click();
    await resignOn(page);
    await link(page, "Back to the tournament").click();
    await page.getByText("You have played all your rounds.").waitFor();
  });

  test("offline, a page says so, and shows its content once the connection is back", async () => {
    const page = await site.visit("#/tournaments");
    await page.getByRole("radio", { name: "Finished" }).waitFor();
    await page.context().setOffline(true);
    await page.getByText("No connection.").waitFor();
    await link(page, "Boards").click();
    await page.getByRole("alert").getByText("You are offline").waitFor();
    await page.context().setOffline(false);
    await page.getByText("Nobody is on this board").waitFor();
    expect(await page.getByText("No connection.").count()).toBe(0);
  });
}

describeInBrowser("playing alone", playingAlone, { levels });
