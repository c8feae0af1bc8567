import { expect, test } from "@jest/globals";
import { resign } from "../../harness/play.ts";
import { COUNTDOWN } from "../../matches/contests.ts";
import { describeInBrowser } from "../fixture.ts";
import { button } from "../player.ts";
import { PHONE } from "../site.ts";
import { link, panel, resignOn, submit, unreadableNames, winOn } from "./visitor.ts";

/** Several browsers that all animate are slow, and the tables have their own tests. */
const STILL = { reducedMotion: "reduce" } as const;

describeInBrowser("playing others", (site) => {
  async function visitAs(name: string, path: string, device = {}) {
    return site.visit(path, { token: (await site.server.connect({ name })).token, ...STILL, ...device });
  }

  /** A private match in play, whose players are simulated. */
  async function privateMatch(...names: string[]) {
    const clients = await Promise.all(names.map((name) => site.server.connect({ name })));
    const matches = [await clients[0].matches.create("ball-sort")];
    for (const client of clients.slice(1)) matches.push(await client.matches.join(matches[0].info.code));
    for (const match of matches) await match.ready();
    await site.server.advance(COUNTDOWN);
    const sessions = await Promise.all(matches.map((match) => match.session()));
    const visit = (index: number, path = `#/play/${sessions[index].id}`) =>
      site.visit(path, { token: clients[index].token, ...STILL, ...PHONE });
    return { clients, matches, sessions, visit };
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

    await link(bo, "Board").click();
    await bo.locator(".own-rating", { hasText: /BoYou1,[34]\d\d/ }).waitFor();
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

  test("a rematch waits for a player who is still on the result, and outlives its opener", async () => {
    const { matches, sessions, visit } = await privateMatch("Ann", "Ben", "Cy");
    for (const session of sessions) await resign(session);
    const page = await visit(2);
    await button(page, "Rematch").waitFor();
    const [opener, second] = [await matches[0].rematch(), await matches[1].rematch()];
    for (const match of [opener, second]) await match.ready();
    await page.getByText(/The others will wait \d:\d\d for you/).waitFor();
    expect((await second.refresh()).phase).toBe("lobby");

    for (const match of [opener, second]) await match.leave();
    await button(page, "Join the rematch").click();
    await page.getByText("Waiting for a second player.").waitFor();
  });

  test("Matches leads to a rematch, whether or not it is open yet", async () => {
    const { sessions, visit } = await privateMatch("Di", "Ed");
    for (const session of sessions) await resign(session);
    const di = await visit(0, "#/matches");
    await link(di, "Rematch").click();
    await button(di, "Rematch").click();
    await button(di, "I am ready").waitFor();
    const ed = await visit(1, "#/matches");
    await link(ed, "Continue").click();
    await button(ed, "I am ready").click();
    await di.getByText("Ready", { exact: true }).waitFor();
    expect(await panel(di, "Players").locator("bdi").allTextContents()).toEqual(
      expect.arrayContaining(["Di", "Ed"]),
    );
  });

  test("when a friend closes their tab, the rest see how long is left, and can go on after a minute", async () => {
    const { clients, sessions, visit } = await privateMatch("Flo", "Gone");
    await resign(sessions[0]);
    const page = await visit(0);
    await page.getByText(/The match ends in \d+:\d\d at the latest/).waitFor();
    await clients[1].close();
    await page.getByText(/In \d:\d\d you can go on without whoever is away/).waitFor();
    expect(await button(page, "Rematch").isDisabled()).toBe(true);
    await site.server.advance(60_000);
    await page.reload();
    await button(page, "Rematch").click();
    await button(page, "I am ready").waitFor();
  });

  test("a link to watch that is pasted as an invitation only watches", async () => {
    const match = await (await site.server.connect()).matches.create("ball-sort");
    const page = await visitAs("Fan", "#/matches");
    await submit(page, { "Invite code": `${site.server.url}/#/watch/${match.info.code}?from=chat ` });
    await page.getByText("Watching").waitFor();
    expect((await match.refresh()).players).toHaveLength(1);
  });

  test("eight players' names can be read on a phone, in play and in the results", async () => {
    const names = [
      "Alexandra Montgomery",
      "Bartholomew",
      "Christopher",
      "Dominique",
      "Evangeline",
      "Ferdinand",
    ];
    const { matches, sessions, visit } = await privateMatch(...names, "Gwendolyn", "Humphrey");
    const page = await visit(0);
    await page.locator(".rivals").waitFor();
    expect(await unreadableNames(page)).toEqual([]);
    for (const session of sessions.slice(1)) await resign(session);
    await resignOn(page);
    await button(page, "Rematch").waitFor();
    expect(await unreadableNames(page)).toEqual([]);

    const expectYou = async () => {
      const badge = await page.locator(".name .badge").boundingBox();
      expect(badge.width).toBeGreaterThan(badge.height);
      expect(await unreadableNames(page)).toEqual([]);
    };
    await link(page, "Matches").click();
    await expectYou();
    await matches[1].rematch();
    await page.goto(`${site.server.url}/#/join/${matches[0].info.code}`);
    await panel(page, "Players").waitFor();
    await expectYou();
  });

  test("a code that no match has is explained", async () => {
    const page = await site.visit("#/join/ZZZZZZ");
    expect(await page.getByRole("alert").textContent()).toContain("This invitation is not open");
  });
});
