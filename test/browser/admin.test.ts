import { readFile } from "node:fs/promises";
import { expect, jest, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { operatorOf, operatorRoutes, withId } from "../admin/operator.ts";
import { DAY, GAME, HOUR, play } from "../boards/still-server.ts";
import { win } from "../harness/play.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { describeInBrowser } from "./fixture.ts";
import { loseReplies, panel } from "./pages/visitor.ts";
import { button, labels } from "./player.ts";
import { PHONE } from "./site.ts";

const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });

async function enterKey(page: Page, key: string) {
  await page.getByLabel("Operator key").fill(key);
  await button(page, "Sign in").click();
}

/** Presses an action's button, fills in its dialog and confirms. */
async function act(page: Page, name: string, fill = async () => {}) {
  await button(page, name).first().click();
  await fill();
  await page.getByRole("dialog").getByRole("button", { name }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

describeInBrowser("the operator console", (site) => {
  async function signedIn(path: string, device = {}) {
    const page = await site.visit(`admin#${path}`, device);
    await enterKey(page, ` ${OPERATOR_KEY} `);
    await button(page, "Sign out").waitFor();
    return page;
  }

  test("shows a stranger and a player only the sign-in page, and every route refuses them", async () => {
    const { token, player } = await site.server.connect();
    const page = await site.visit("admin#/players", { token });
    await page.getByText("fairdeal operator-key").waitFor();
    await enterKey(page, token);
    await page.getByText("That is not the operator key.").waitFor();
    expect(await page.getByRole("navigation").count()).toBe(0);

    const routes = await operatorRoutes(site.server);
    expect(routes.length).toBeGreaterThan(20);
    // Signed in, so that nothing which the browser sends by itself could be what opens a route.
    await enterKey(page, OPERATOR_KEY);
    await link(page, player.name).waitFor();
    const requests = routes.flatMap(({ method, path }) =>
      [{}, { authorization: `Bearer ${token}` }].map((headers) => ({
        method,
        headers,
        url: withId(path, player.id),
      })),
    );
    const statuses = await page.evaluate(
      (all) => Promise.all(all.map(async ({ url, ...init }) => (await fetch(url, init)).status)),
      requests,
    );
    expect(statuses).toEqual(requests.map(() => 401));
  });

  test("says on its overview when it is reached through a proxy that the server does not trust", async () => {
    await site.server.restart(0, { addressLimits: true });
    const page = await signedIn("/", { extraHTTPHeaders: { "x-forwarded-for": "203.0.113.7" } });
    await page.getByRole("region", { name: "Needs attention" }).getByText("FAIRDEAL_TRUST_PROXY").waitFor();
    await site.server.restart();
    expect((await operatorOf(site.server).figures()).warnings).toEqual([]);
  });

  test("stays open over a reload, and closes on signing out or when the key changes", async () => {
    const page = await signedIn("/");
    await page.reload();
    await page.getByText("Competing now").waitFor();
    await button(page, "Sign out").click();
    expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain(
      OPERATOR_KEY,
    );
    await enterKey(page, OPERATOR_KEY);
    await page.getByText("Competing now").waitFor();
    const { settings } = site.server.services.core;
    settings.operatorKey = "another-key-than-the-console-has";
    await page
      .getByLabel("Operator key")
      .waitFor()
      .finally(() => (settings.operatorKey = OPERATOR_KEY));
  });

  test("shows a held result's replay, timing and reasons side by side, and releases and voids it", async () => {
    const client = await site.server.connect({ name: "<b>Quick</b>" });
    const { clock } = site.server;
    const stopped = clock.monotonic();
    clock.monotonic = () => stopped;
    const { id, moves } = await play(site.server, client, "inhuman").finally(() => delete clock.monotonic);
    const page = await signedIn("/reviews");
    await page.getByRole("row", { name: "<b>Quick</b>" }).getByRole("link", { name: "Review" }).click();
    await page.getByRole("heading", { name: "Impossible pace" }).waitFor();
    await page.locator("[data-target]").first().waitFor();
    const chart = page.getByRole("img", { name: /^Median/ });
    const [plot, reasons] = [
      await chart.boundingBox(),
      await page.getByRole("region", { name: "Reasons" }).boundingBox(),
    ];
    expect(plot.x + plot.width).toBeLessThan(reasons.x);
    const dealt = await labels(page);
    await chart.click({ position: { x: plot.width - 2, y: 10 } });
    await page.getByText(`Action ${moves}:`).waitFor();
    expect(await labels(page)).not.toEqual(dealt);

    const ranked = async () => (await client.leaderboard(GAME)).entries.map(({ sessionId }) => sessionId);
    await button(page, "Void").click();
    await page.getByText("It was held, so no board changes.").waitFor();
    await button(page, "Cancel").click();
    await act(page, "Release");
    expect(await ranked()).toEqual([id]);
    await page.getByRole("region", { name: "Replay" }).getByText("Accepted").waitFor();
    await act(page, "Void", () => page.getByText("next-best score takes its place").waitFor());
    expect(await ranked()).toEqual([]);
    await link(page, "Audit log").click();
    await page.getByRole("row", { name: /Voided a result.*<b>Quick<\/b>/ }).waitFor();
  });

  test("finds, renames, bans and unbans a player on a phone", async () => {
    const client = await site.server.connect({ name: `${"W".repeat(28)}nder` });
    await play(site.server, client, "fast");
    const page = await signedIn("/players", PHONE);
    await page.getByRole("searchbox").fill("nder");
    await button(page, "Search").click();
    await link(page, client.player.name).click();
    await page.getByText("Accepted").waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await act(page, "Rename", async () => {
      await page.getByLabel("New name").fill("W".repeat(33));
      await page.keyboard.press("Enter");
      await page.getByText("32 characters at most").waitFor();
      await page.getByLabel("New name").fill("Polite");
    });
    await page.getByRole("heading", { name: "Polite" }).waitFor();
    await act(page, "Ban", async () => {
      await page.getByText("held results stay held").waitFor();
      await page.getByLabel("Also void").check();
      await page.getByText(/held ones too.*in a finished one only when you amend it/).waitFor();
      await page.getByLabel("Reason").fill("Scripts");
      await page.getByLabel("Private note").fill("Third strike");
    });
    await page.getByText("Banned. Voided 1 result.").waitFor();
    await expect(client.play(GAME)).rejects.toMatchObject({
      code: "auth.banned",
      message: expect.stringMatching(/Scripts$/),
    });
    await page.getByText("Private note: Third strike").first().waitFor();
    await act(page, "Unban");
    expect((await operatorOf(site.server).player(client.player.id)).player.bannedAt).toBeNull();
  });

  test("creates, ends and schedules tournaments, and downloads a board", async () => {
    const operator = operatorOf(site.server);
    await play(site.server, await site.server.connect({ name: "=1+1" }), "fast");
    const page = await signedIn("/tournaments", { timezoneId: "Asia/Tokyo" });
    const choose = () => page.getByRole("combobox", { name: "Game" }).selectOption(`${GAME} classic`);
    await act(page, "Create", async () => {
      const refusal = async (text: string) => {
        await page.keyboard.press("Enter");
        await page.getByRole("alert").getByText(text).waitFor();
      };
      const name = page.getByRole("textbox", { name: "Name" });
      await choose();
      await page.getByLabel("Ends").fill("2020-01-01T09:00");
      await name.fill("W".repeat(81));
      await refusal("Name: must have at most 80 characters.");
      await name.fill("Spring Cup");
      await refusal("Ends: must be in the future, and after the start.");
      await page.getByLabel("Ends").fill("2099-01-01T09:00");
      const mend = await loseReplies(page, "/v1/admin/tournaments");
      await refusal("The server is not answering");
      await mend();
    });
    expect((await operator.tournaments()).tournaments).toMatchObject([
      { name: "Spring Cup", game: GAME, rounds: 3, endsAt: Date.parse("2099-01-01T00:00Z") },
    ]);
    await act(page, "End", () => page.getByText("A held round counts only if you release it").waitFor());
    await page.getByRole("region", { name: "Finished" }).getByText("Spring Cup").waitFor();
    await act(page, "Schedule", async () => {
      await page.getByRole("textbox", { name: "Name" }).fill("Sundays");
      await choose();
      await page.getByLabel("Time zone").fill("Tokio");
      await page.getByText("Time zone: must be the name of a time zone").waitFor();
      await page.getByLabel("Time zone").fill("Asia/Tokyo");
      await page.getByRole("combobox", { name: "Day", exact: true }).selectOption("Sunday");
      await page.getByLabel("Starts at").fill("09:30");
      await page.getByText(/The next start is on Sunday, .* 9:30\sAM, your time/).waitFor();
    });
    await page.getByText("Every Sunday at 09:30").waitFor();
    expect((await operator.tournaments()).tournaments).toMatchObject([
      { name: "Sundays", status: "upcoming" },
    ]);
    await act(page, "Call off");
    await panel(page, "Called off").getByText("Sundays").waitFor();
    expect(await panel(page, "Finished").getByText("Sundays").count()).toBe(0);
    await act(page, "Stop");
    expect((await operator.schedules()).schedules).toMatchObject([{ timeZone: "Asia/Tokyo", nextAt: null }]);

    await link(page, "Boards").click();
    await choose();
    const download = async () =>
      (await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]))[0];
    const file = await download();
    expect(file.suggestedFilename()).toBe("ball-sort-classic-scores.csv");
    expect(await readFile(await file.path(), "utf8")).toContain("\r\n1,'=1+1,");
    await page.getByRole("combobox", { name: "Board" }).selectOption("Best scores of a week");
    await page.getByLabel("A moment").fill("2026-05-14T12:00");
    expect((await download()).suggestedFilename()).toBe("ball-sort-classic-scores-weekly-2026-05-11.csv");
  });

  test("amends final standings, in which the site has marked a voided winner", async () => {
    const { server } = site;
    const operator = operatorOf(server);
    const endsAt = server.clock.now() + HOUR;
    const { id } = await operator.createTournament({ name: "Prize Cup", game: GAME, rounds: 1, endsAt });
    const round = { mode: "tournament", tournament: id };
    const winner = await play(server, await server.connect({ name: "Suspect" }), "fast", round);
    await play(server, await server.connect({ name: "Second" }), "resign", round);
    await operator.endTournament(id);
    const visitor = await site.visit(`#/tournaments/${id}`);
    await visitor.getByText("Provisional standings").waitFor();

    await server.advance(DAY);
    await operator.voidResult(winner.id);
    await visitor.reload();
    await visitor.getByRole("row", { name: /Suspect.*Void, still counted/ }).waitFor();

    await act(await signedIn("/tournaments"), "Amend");
    await visitor.reload();
    await visitor.getByText("The organiser amended these places").waitFor();
    await visitor.getByRole("row", { name: /^1 Second/ }).waitFor();
    expect(await visitor.getByText("Suspect").count()).toBe(0);
  });

  test("restores a duel's held win, which the site marks until then and counts as one duel", async () => {
    const { server } = site;
    const operator = operatorOf(server);
    const [quick, rival] = [await server.connect({ name: "Quick" }), await server.connect()];
    const stillClock = jest.spyOn(server.clock, "monotonic").mockReturnValue(server.clock.monotonic());
    const session = await quick.play(GAME, { mode: "async-duel" });
    await win(server, session, 1).finally(() => stillClock.mockRestore());
    await play(server, rival, "resign", { mode: "async-duel" });
    const page = await site.visit("#/matches", { token: rival.token, ...PHONE });
    await page.locator(".match-results li", { hasText: "Quick" }).getByText("Under review").waitFor();

    await operator.releaseResult(session.id);
    await operator.voidResult(session.id);
    await operator.releaseResult(session.id);
    await page.goto(`${server.url}/#/profile`);
    expect(await page.locator(".rating-chart").getAttribute("aria-label")).toContain(
      "From 1500 to 1338 over 1 duel.",
    );
  });
});
