import { once } from "node:events";
import { expect, test } from "@jest/globals";
import express from "express";
import type { Page } from "playwright-core";
import { GAME, publish, scoresOn, starsIn, tiny } from "../campaigns/world.ts";
import { TINY_BALL_SORT_WIN } from "../harness/levels.ts";
import { until } from "../harness/wait.ts";
import { describeInBrowser } from "./fixture.ts";
import { link } from "./pages/visitor.ts";
import { button, target } from "./player.ts";
import { PHONE } from "./site.ts";

async function play(page: Page, moves: readonly { from: number; to: number }[]) {
  for (const { from, to } of moves) {
    await target(page, from).click();
    await target(page, to).click();
  }
}

describeInBrowser("a pack for offline play", (site) => {
  test("is played with the network off, through a reload, and its stars reach the server afterwards", async () => {
    await publish(site.server, { tube: { levels: [tiny(1), tiny(2), tiny(3)], offline: true } });
    const client = await site.server.connect();
    // A door of its own, which is shut too, so that not even the service worker can reach the server.
    const door = express().use("/arcade", site.server.server.app).listen(0, "127.0.0.1");
    await once(door, "listening");
    const { port } = door.address();
    try {
      const base = `http://127.0.0.1:${port}/arcade/`;
      const page = await site.visit(`#/games/${GAME}/tube`, { base, token: client.token, ...PHONE });
      await button(page, "Download for offline play").click();
      await page.getByText("This pack is on this device").waitFor();

      await page.context().setOffline(true);
      door.close().closeAllConnections();
      await page.reload();
      await button(page, "Play level 1").click();
      await play(page, TINY_BALL_SORT_WIN);
      await page.getByText("Played offline.").waitFor();
      await button(page, "Next level").click();
      await page.getByText("tube · Level 2").waitFor();
      await play(page, TINY_BALL_SORT_WIN.slice(0, 1));
      await button(page, "Undo").click();
      await page.reload();
      await play(page, TINY_BALL_SORT_WIN);
      await page.getByRole("img", { name: "2 of 3 stars" }).waitFor();
      await link(page, "Level map").last().click();
      await page.getByText("2 games wait to be uploaded.").waitFor();
      await button(page, "Level 3, next").waitFor();
      expect(await starsIn(client, "tube")).toEqual([0, 0, 0]);

      await once(door.listen(port, "127.0.0.1"), "listening");
      await page.context().setOffline(false);
      await page.getByText("wait to be uploaded").waitFor({ state: "detached" });
      await until(async () => (await starsIn(client, "tube"))[1] > 0);
      expect(await starsIn(client, "tube")).toEqual([3, 2, 0]);
      expect(await scoresOn(client, { pack: "tube", level: 1 })).toEqual([]);
    } finally {
      door.close().closeAllConnections();
    }
  });
});
