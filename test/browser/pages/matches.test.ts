import { expect, test } from "@jest/globals";
import { describeInBrowser } from "../fixture.ts";
import { button } from "../player.ts";
import { PHONE } from "../site.ts";
import { link, panel, resignOn, submit, winOn } from "./visitor.ts";

/** Several browsers that all animate are slow, and the tables have their own tests. */
const STILL = { reducedMotion: "reduce" } as const;

describeInBrowser("playing others", (site) => {
  async function visitAs(name: string, path: string, device = {}) {
    return site.visit(path, { token: (await site.server.connect({ name })).token, ...STILL, ...device });
  }

  test("a duel between two browsers reaches the winner's chart, and the loser can report them", async () => {
    const [ada, bo] = [
      await visitAs("Ada", "#/games/ball-sort"),
      await visitAs("Bo", "#/games/ball-sort", PHONE),
    ];
    for (const page of [ada, bo]) await button(page, "Live duel").click();
    await winOn(site, ada);
    await resignOn(bo);
    await bo.getByText("You lost the match").waitFor();

    await link(bo, "Matches").click();
    await bo.getByText(/^Lost -\d+$/).waitFor();
    await button(bo, "Report Ada").click();
    await bo.getByLabel("What happened").fill("Too quick.");
    await button(bo, "Send the report").click();
    await bo.getByText("The operator will look at this match.").waitFor();
    const { reviews } = await site.server.services.integrity.queue({ limit: 20 });
    const { findings } = reviews.find(({ player }) => player.name === "Ada");
    expect(findings.find(({ report }) => report).report).toMatchObject({
      reporterName: "Bo",
      comment: "Too quick.",
    });

    await link(ada, "All games").last().click();
    await link(ada, "Profile: Ada").click();
    await ada.getByRole("img", { name: /^From 1500 to 1[5-9]\d\d over 1 duel/ }).waitFor();
    await panel(ada, "Statistics").getByText("100%").waitFor();
    await panel(ada, "Your games").getByText("Solved").waitFor();
  });

  test("an anytime duel is listed as waiting until a rival has played it", async () => {
    const page = await visitAs("Early", "#/games/klondike");
    await button(page, "Anytime duel").click();
    await resignOn(page);
    await link(page, "Matches").click();
    await panel(page, "Your matches").getByText("Waiting for a rival").waitFor();
    const late = await site.server.connect({ name: "Late" });
    await (await late.play("klondike", { mode: "async-duel" })).act({ type: "resign" });
    await page.goto(`${site.server.url}/#/games/klondike`);
    await panel(page, "Recent matches").locator(".badge", { hasText: "Draw" }).waitFor();
    expect(await page.locator(".match-results bdi").allTextContents()).toEqual(["Early", "Late"]);
  });

  test("a private match goes from its link to a rematch, and a latecomer watches", async () => {
    const host = await visitAs("Host", "#/games/ball-sort");
    await host.getByLabel("Players, at most").selectOption("2");
    await button(host, "Create a match").click();
    const invitation = await host.getByLabel("Link to play").inputValue();
    const friend = await site.visit(new URL(invitation).hash, { ...PHONE, ...STILL });
    await host.getByText("2 of 2").waitFor();

    const late = await visitAs("Late", "#/matches");
    await submit(late, { "Invite code": ` ${invitation.toLowerCase()} ` });
    await late.getByText("This match is full.").waitFor();
    await link(late, "Watch").click();
    await panel(late, "Players").waitFor();

    for (const page of [host, friend]) await button(page, "I am ready").click();
    await resignOn(friend);
    await panel(late, "Live standings").getByText("Resigned").waitFor();
    await resignOn(host);
    await link(late, "Replay of Host").waitFor();

    await button(host, "Rematch").click();
    await button(friend, "Join the rematch").click();
    await late.getByText("2 of 2").waitFor();
    expect(await friend.getByLabel("Link to play").inputValue()).toBe(invitation);
  });

  test("a code that no match has is explained", async () => {
    const page = await site.visit("#/join/ZZZZZZ");
    expect(await page.getByRole("alert").textContent()).toContain("This invitation is not open");
  });
});
