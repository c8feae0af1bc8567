import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { resign, win } from "../../harness/play.ts";
import { describeInBrowser } from "../fixture.ts";
import { button, labels } from "../player.ts";
import { PHONE } from "../site.ts";
import { choose, downloadedBy, link, panel, scrollsSideways } from "./visitor.ts";

const HOSTILE = "<img src=x onerror=alert(1)>";
const AWKWARD = ["__proto__", "مرحبا بالعالم 42", "W".repeat(32)];

describeInBrowser("boards and replays", (site) => {
  async function wonGame() {
    const session = await (
      await site.server.connect()
    ).play("ball-sort", { mode: "ranked", preset: "large" });
    return { session, result: await win(site.server, session) };
  }

  async function open(page: Page, text: string) {
    const file = { name: "replay.json", mimeType: "application/json", buffer: Buffer.from(text) };
    await page.getByLabel("Open a replay file").setInputFiles(file);
  }

  test("a board is paged both ways from around me, and every name on it stays text", async () => {
    const names = Array.from({ length: 22 }, (_, index) => `Simulated ${index + 1}`);
    names.splice(11, 4, HOSTILE, ...AWKWARD);
    const clients = [];
    for (const name of names) {
      const client = await site.server.connect({ name });
      // Scores are equal, so the earlier player stands higher.
      site.server.clock.advance(1000);
      await resign(await client.play("klondike", { mode: "ranked" }));
      clients.push(client);
    }
    const page = await site.visit("#/boards/klondike", { token: clients[11].token, ...PHONE });
    const shown = () => page.locator("tbody bdi").allTextContents();
    await page.getByText("1 to 10 of 22 players").waitFor();
    await choose(page, "Around me");
    expect(await page.locator("tr[aria-current] :is(.rank, bdi)").first().textContent()).toBe("12");
    const middle = await shown();
    expect(middle).toEqual(expect.arrayContaining([HOSTILE, ...AWKWARD]));
    expect(await page.locator("main img").count()).toBe(0);
    expect(await scrollsSideways(page)).toBe(false);

    await button(page, "Lower").click();
    await page.getByText(/to 22 of 22/).waitFor();
    expect(await shown()).toEqual(names.slice(names.indexOf(middle.at(-1)) + 1));
    await button(page, "Higher").click();
    await page.locator("tr[aria-current]").waitFor();
    expect(await shown()).toEqual(middle);

    await choose(page, "Season");
    await page.getByText("Resets in").waitFor();
    await link(page, "Earlier").click();
    await page.getByText("Nobody is on this board").waitFor();
  });

  test("the board after a game is a full page with your own row in sight, even in last place", async () => {
    let client, session;
    for (let played = 0; played < 12; played++) {
      client = await site.server.connect();
      site.server.clock.advance(1000);
      await resign((session = await client.play("freecell", { mode: "ranked" })));
    }
    const viewport = { width: 844, height: 390 };
    const page = await site.visit(`#/play/${session.id}`, { token: client.token, viewport });
    await link(page, "Board").click();
    await page.getByText("3 to 12 of 12 players").waitFor();
    const [row, bar] = [
      await page.locator("tr[aria-current]").boundingBox(),
      await page.getByRole("navigation", { name: "Site" }).boundingBox(),
    ];
    expect(row.y + row.height).toBeLessThanOrEqual(bar.y);
  });

  test("a replay names its player, and no longer once they have deleted their account", async () => {
    const client = await site.server.connect({ name: "Rae" });
    const session = await client.play("klondike", { mode: "ranked", preset: "draw-3" });
    await resign(session);
    const page = await site.visit(`#/replay/${session.id}`);
    await page.getByRole("heading", { name: "Replay of Rae" }).waitFor();
    const text = await downloadedBy(page, "Download");
    expect(text).not.toContain('"Rae"');

    await client.account.delete();
    await link(page, "Check a file").click();
    await open(page, text);
    await panel(page, "Result").getByText("Deleted player").waitFor();
    await open(page, JSON.stringify({ ...JSON.parse(text), mode: "daily" }));
    await panel(page, "Claimed result").waitFor();
    expect(await page.locator("main .name").count()).toBe(0);
  });

  test("no page scrolls sideways on a small phone, even with the widest name", async () => {
    const client = await site.server.connect({ name: "M".repeat(32) });
    for (const each of [client, await site.server.connect()])
      await resign(await each.play("ball-sort", { mode: "async-duel" }));
    const { info } = await client.matches.create("klondike");
    const page = await site.visit("", { token: client.token, viewport: { width: 320, height: 640 } });
    const pages = [
      ["games/spider", "Duels"],
      ["daily", "Nobody is on this board"],
      [`join/${info.code}`, "Link to play"],
      ["boards/spider", "Nobody is on this board"],
      ["matches", "In the lobby"],
      ["profile", "Provisional"],
      ["account", "Your data"],
    ];
    for (const [path, text] of pages) {
      await page.goto(`${site.server.url}/#/${path}`);
      await page.getByText(text).first().waitFor();
      expect([path, await scrollsSideways(page)]).toEqual([path, false]);
    }
  });

  test("a board's replay is verified in the browser, and can be scrubbed and played to its end", async () => {
    const { result } = await wonGame();
    const page = await site.visit("#/boards/ball-sort?preset=large");
    await page.getByRole("link", { name: /^Replay of/ }).click();
    await page.getByText("Verified", { exact: true }).waitFor();
    await page.locator("[data-target]").first().waitFor();
    const deal = await labels(page);
    await page.getByRole("slider").press("End");
    await page.getByText(`${result.score.toLocaleString("en")} points`).waitFor();
    const end = await labels(page);
    expect(end).not.toEqual(deal);
    await button(page, "Step back").click();
    await button(page, "Step back").click();
    await button(page, "Play").click();
    await page.getByText(`${result.moves} / ${result.moves}`).waitFor();
    await button(page, "Play").waitFor();
    expect(await labels(page)).toEqual(end);
  });

  test("a downloaded replay holds, and a tampered one says why it does not", async () => {
    const { session, result } = await wonGame();
    const page = await site.visit(`#/replay/${session.id}`);
    const text = await downloadedBy(page, "Download");
    const replay = JSON.parse(text);
    await link(page, "Check a file").click();
    await open(page, `\uFEFF${JSON.stringify(replay, null, 2)}\r\n`);
    await page.getByText("Verified", { exact: true }).waitFor();

    const cases = [
      [{ result: { ...replay.result, score: 999_999 } }, `but replaying gives ${result.score}`],
      [{ result: { ...replay.result, finishedAt: 9e15 } }, /receipt/],
      [{ format: "shopping list" }, "It is not a replay"],
    ];
    for (const [change, reason] of cases) {
      await open(page, JSON.stringify({ ...replay, ...change }));
      await page.getByRole("alert").getByText(reason).waitFor();
      expect(await page.locator(".verdict h2").textContent()).toBe("Not verified");
    }

    await page.route("**/jwks.json", (route) => route.fulfill({ json: { issuer: "other", keys: [] } }));
    await open(page, text);
    await page.getByRole("alert").getByText("not a pinned one").waitFor();
  });
});
