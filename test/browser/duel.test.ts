import { expect, test } from "@jest/globals";
import { resign, win } from "../harness/play.ts";
import { describeInBrowser } from "./fixture.ts";
import { button, gameOn } from "./player.ts";
import { PHONE } from "./site.ts";

describeInBrowser("a duel", (site) => {
  /** Two players at the result of a live duel, from where "Play again" leads to the queue. */
  async function afterFirstDuel() {
    const clients = [await site.server.connect({ name: "Ada" }), await site.server.connect({ name: "Bo" })];
    const sessions = await Promise.all(clients.map((client) => client.play("ball-sort", { mode: "duel" })));
    for (const session of sessions) await resign(session);
    const visit = (index: number, device = {}) =>
      site.visit(`#/play/${sessions[index].id}`, { token: clients[index].token, ...device });
    return [await visit(0), await visit(1, PHONE)];
  }

  test("two browsers meet, see each other's progress, and are told the result and their ratings", async () => {
    const [ada, bo] = await afterFirstDuel();
    await ada.getByText("A draw").waitFor();
    await button(ada, "Play again").click();
    await ada.getByText("Nobody else is waiting yet").waitFor();
    await button(bo, "Play again").click();
    await bo.locator(".rivals").getByText("%").first().waitFor();
    const game = await gameOn(site, ada);
    const adaAsSeen = bo.getByRole("listitem").filter({ hasText: "Ada" });
    const line = await game.winningLine();
    for (const [index, { from, to }] of line.entries()) {
      if (index === line.length - 1) await adaAsSeen.getByText(/9\d%/).waitFor();
      site.server.clock.advance(700 + ((index * 7) % 11) * 150);
      await ada.keyboard.type(`${from + 1}${to + 1}`);
      await game.stored(index + 1);
    }
    await adaAsSeen.getByText("Solved").first().waitFor();
    await button(bo, "Resign").tap();
    await bo.getByRole("dialog").getByRole("button", { name: "Resign" }).tap();
    await ada.getByText("You won the match").waitFor();
    await bo.getByText("You lost the match").waitFor();
    expect(await ada.getByText(/^Rating/).textContent()).toMatch(/\+\d+$/);
    expect(await bo.getByText(/^Rating/).textContent()).toMatch(/-\d+$/);
  });

  test("a private match ranks its players, shows their names as text, and offers a rematch", async () => {
    const [host, guest] = [await site.server.connect(), await site.server.connect({ name: "<i>Bo</i>" })];
    const hosted = await host.matches.create("ball-sort");
    const lobbies = [hosted, await guest.matches.join(hosted.info.code)];
    for (const lobby of lobbies) await lobby.ready();
    const [own, rival] = await Promise.all(lobbies.map((lobby) => lobby.session()));
    await resign(own);
    const page = await site.visit(`#/play/${own.id}`, { token: host.token });
    await page.getByText("Waiting for the others").waitFor();
    expect(await button(page, "Rematch").isDisabled()).toBe(true);
    await win(site.server, rival);
    await page.getByText("You lost the match").waitFor();
    expect(await page.locator(".match-outcome bdi").allTextContents()).toEqual(["<i>Bo</i>", "You"]);
    await button(page, "Rematch").click();
    await page.waitForURL((url) => url.hash.includes(hosted.info.code));
  });

  test("an asynchronous duel shows its result when a rival has played, with no reload", async () => {
    const [ada, bo] = [await site.server.connect(), await site.server.connect()];
    const session = await ada.play("ball-sort", { mode: "async-duel" });
    await resign(session);
    const page = await site.visit(`#/play/${session.id}`, { token: ada.token });
    await page.getByText("Waiting for a rival").waitFor();
    await resign(await bo.play("ball-sort", { mode: "async-duel" }));
    await page.getByText(/^Rating/).waitFor();
    expect(await page.locator(".match-outcome bdi").allTextContents()).toContain(bo.player.name);
  });
});
