import { once } from "node:events";
import { expect, test } from "@jest/globals";
import express from "express";
import { LAN_HOST } from "./chromium.ts";
import { describeInBrowser } from "./fixture.ts";
import { button, gameOn, target } from "./player.ts";

describeInBrowser("the site", (site) => {
  test("its policy stops inline scripts, inline styles and other hosts", async () => {
    const page = await site.visit();
    await page.evaluate(async () => {
      document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      document.body.setAttribute("style", "display: none");
      await fetch(`http://fairdeal.test:${location.port}/healthz`).catch(() => {});
    });
    expect(await page.evaluate(() => [window.ran, document.body.checkVisibility()])).toEqual([
      undefined,
      true,
    ]);
    const faults = (await site.endVisits()).join("\n");
    for (const directive of ["script-src", "style-src", "connect-src"]) expect(faults).toContain(directive);
  });

  test("assets are cached for good, and the page that names them never is", async () => {
    const page = await fetch(site.server.url);
    expect(page.headers.get("cache-control")).toBe("no-cache");
    const asset = await fetch(new URL(/src="([^"]+\.js)"/.exec(await page.text())[1], page.url));
    await asset.arrayBuffer();
    expect(asset.headers.get("cache-control")).toContain("immutable");
  });

  test("it plays over plain HTTP on a LAN address, mounted under a path", async () => {
    const host = express().use("/arcade/cards", site.server.server.app).listen(0, "127.0.0.1");
    await once(host, "listening");
    site.server.server.attach(host);
    try {
      const page = await site.visit("", { base: `http://${LAN_HOST}:${host.address().port}/arcade/cards` });
      expect(await page.evaluate(() => isSecureContext)).toBe(false);
      await button(page, "Play Klondike").click();
      const game = await gameOn(site, page);
      await target(page, "stock").click();
      await game.stored(1);
    } finally {
      host.close().closeAllConnections();
    }
  });

  test("a token that is no longer valid is explained, and gives way to a new guest", async () => {
    const page = await site.visit("", { token: "no-such-token" });
    await button(page, "Play Ball Sort").click();
    await page.getByRole("alert").getByText("playing as a new guest").waitFor();
    const { id } = await gameOn(site, page);
    await page.reload();
    expect((await gameOn(site, page)).id).toBe(id);
  });

  test("offline, it says so, keeps the player's token, and plays once it is back", async () => {
    const client = await site.server.connect();
    const page = await site.visit("", { token: client.token });
    await button(page, "Play Ball Sort").waitFor();
    await page.route("**/v1/**", (route) => route.abort());
    await page.reload();
    await button(page, "Play Ball Sort").click();
    await page.getByText("The server is not answering").waitFor();
    await page.unrouteAll();
    await button(page, "Try again").click();
    const { id } = await gameOn(site, page);
    expect((await client.sessionInfo(id)).game).toBe("ball-sort");
  });

  test("a link that leads nowhere says so", async () => {
    const page = await site.visit("#/no/such/%E0page");
    expect(await page.getByRole("heading").last().textContent()).toBe("There is no such page");
    await page.goto(`${site.server.url}/#/play/somebody-elses`);
    await page.getByRole("alert").getByText("You have no such session.").waitFor();
  });
});
