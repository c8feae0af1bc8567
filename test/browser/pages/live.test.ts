import { expect, test } from "@jest/globals";
import type { Locator } from "playwright-core";
import { resign, win } from "../../harness/play.ts";
import { OPERATOR_KEY } from "../../harness/server.ts";
import { until } from "../../harness/wait.ts";
import { describeInBrowser } from "../fixture.ts";
import { button } from "../player.ts";
import { link, panel, submit } from "./visitor.ts";

const HOUR_MS = 3_600_000;

/** Coming back to the tab reads at once, which spares a test the wait. */
function onComingBack(shown: Locator) {
  return until(async () => {
    await shown.page().evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    return shown.first().isVisible();
  });
}

describeInBrowser("a page that is left open", (site) => {
  async function tournament(name: string) {
    const startsAt = site.server.clock.now();
    const body = { name, game: "ball-sort", rounds: 1, startsAt, endsAt: startsAt + HOUR_MS };
    return (await site.server.http("POST", "/v1/admin/tournaments", { token: OPERATOR_KEY, body })).body.id;
  }

  test("lists a new tournament by itself, on the site and in the console", async () => {
    const [page, desk] = [await site.visit("#/tournaments"), await site.visit("admin#/tournaments")];
    await submit(desk, { "Operator key": OPERATOR_KEY });
    await page.getByText("No tournament is planned").waitFor();
    await panel(desk, "Current").getByText("None.").waitFor();
    await tournament("Spring Cup");
    await link(page, "Spring Cup").waitFor();
    await panel(desk, "Current").getByText("Spring Cup").waitFor();
    expect(await page.getByText("No tournament is planned").count()).toBe(0);
  });

  test("follows a tournament over its end, to the final place", async () => {
    const id = await tournament("Late Cup");
    const [ada, bo] = [await site.server.connect({ name: "Ada" }), await site.server.connect({ name: "Bo" })];
    const round = { mode: "tournament", tournament: id } as const;
    await resign(await ada.play("ball-sort", round));
    await site.server.advance(HOUR_MS - 60_000);
    const last = await bo.play("ball-sort", round);
    await site.server.advance(60_000);
    const page = await site.visit(`#/tournaments/${id}`, { token: ada.token });
    const place = panel(page, "Your rounds").getByRole("definition").first();
    expect(await place.textContent()).toBe("1");

    await win(site.server, last);
    // Past the last round, then past the review.
    for (const hours of [1, 25]) await site.server.advance(hours * HOUR_MS);
    await onComingBack(panel(page, "Final standings").getByRole("row", { name: /Bo/ }));
    expect(await place.textContent()).toBe("2");
  });

  test("shows an anytime duel's result although a read has failed, and says what the duel waits for", async () => {
    const [ada, bo] = [await site.server.connect(), await site.server.connect()];
    const session = await ada.play("ball-sort", { mode: "async-duel" });
    await resign(session);
    const page = await site.visit(`#/play/${session.id}`, { token: ada.token });
    await page.getByText("rated within 400 points of you").waitFor();
    await site.server.advance(120_000);
    await onComingBack(page.getByText("rated within 500 points of you"));

    const json = { error: { code: "server.error", message: "Something went wrong." } };
    await page.route("**/v1/matches/*", (route) => route.fulfill({ status: 500, json }));
    await page.waitForResponse((response) => response.status() === 500);
    await page.unrouteAll();
    await resign(await bo.play("ball-sort", { mode: "async-duel" }));
    await onComingBack(page.getByText(/^Rating/));
    expect(await page.locator(".match-outcome h3").textContent()).toBe("A draw");
  });

  test("keeps every page of a list through an outage, and says that it is not up to date", async () => {
    const client = await site.server.connect();
    for (let made = 0; made < 11; made++) (await client.matches.create("ball-sort")).close();
    const page = await site.visit("#/matches", { token: client.token });
    const rows = panel(page, "Your matches").getByRole("listitem");
    await button(page, "Show more").click();
    await rows.nth(10).waitFor();
    await page.route("**/v1/me/matches*", (route) => route.abort());
    await onComingBack(page.getByText("Not up to date"));
    expect(await rows.count()).toBe(11);

    await page.unrouteAll();
    await client.matches.create("ball-sort");
    await onComingBack(rows.nth(11));
    expect(await page.getByText("Not up to date").count()).toBe(0);
  });
});
