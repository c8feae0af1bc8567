import { afterEach, expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { winningLine } from "../harness/play.ts";
import { startProxy } from "../harness/proxy.ts";
import { describeInBrowser } from "./fixture.ts";
import { button, gameOn, labels, sitDown, target } from "./player.ts";

const LATENCY_MS = 200;

async function move(page: Page, { from, to }) {
  await target(page, from).click();
  await target(page, to).click();
}

describeInBrowser("the play screen", (site) => {
  let line: Awaited<ReturnType<typeof startProxy>> | undefined;
  afterEach(async () => {
    await line?.close();
    line = undefined;
  });

  async function sitDownBehindProxy() {
    line = await startProxy(site.server.url);
    return sitDown(site, "ball-sort", {}, { base: `${line.url}/` });
  }

  /** The page's socket is cut and it gets no new seat, until its routes are taken away. */
  async function goOffline(page: Page) {
    await page.route("**/resume", (route) => route.abort());
    line.cut();
    await page.getByText("Reconnecting").waitFor();
  }

  test("a reload resumes the game as it stood, as the same player", async () => {
    const page = await site.visit();
    await button(page, "Play Ball Sort").click();
    const game = await gameOn(site, page);
    const [first, second] = await game.winningLine();
    await move(page, first);
    await game.stored(1);
    const before = await labels(page);
    await page.reload();
    expect((await gameOn(site, page)).id).toBe(game.id);
    expect(await labels(page)).toEqual(before);
    await move(page, second);
    await game.stored(2);
  });

  test("with 200 ms of added latency, a move shows in the next frame", async () => {
    const { page, game } = await sitDownBehindProxy();
    const network = await page.context().newCDPSession(page);
    await network.send("Network.enable");
    await network.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: LATENCY_MS,
      downloadThroughput: -1,
      uploadThroughput: -1,
    });
    // However late a loaded machine draws that frame, no reply can have beaten it.
    line.dropDown = true;
    const [{ from, to }] = await game.winningLine();
    await target(page, from).click();
    await page.evaluate(() => Promise.all(document.getAnimations().map(({ finished }) => finished)));
    const before = await target(page, to).getAttribute("aria-label");
    await target(page, to).evaluate((tube) => {
      const look = () => ({
        label: tube.ariaLabel,
        flying: document.getAnimations().some(({ effect }) => effect.getKeyframes()[0].translate),
      });
      window.nextFrame = new Promise((resolve) =>
        addEventListener("click", () => requestAnimationFrame(() => resolve(look())), { capture: true }),
      );
    });
    await target(page, to).click();
    const seen = await page.evaluate(() => window.nextFrame);
    expect(seen).toMatchObject({ flying: true });
    expect(seen.label).not.toBe(before);
    await game.stored(1);
    line.dropDown = false;
    line.cut();
    await page.locator("[aria-keyshortcuts=u][aria-disabled=false]").waitFor();
    expect(await target(page, to).getAttribute("aria-label")).toBe(seen.label);
  });

  test("a lost connection is shown, and a move made meanwhile arrives when it is back", async () => {
    const { page, game } = await sitDownBehindProxy();
    line.dropUp = true;
    line.cut();
    await page.getByText("Reconnecting").waitFor();
    await move(page, (await game.winningLine())[0]);
    expect((await game.state()).seq).toBe(0);
    line.dropUp = false;
    line.cut();
    await game.stored(1);
    await page.getByText("Reconnecting").waitFor({ state: "detached" });
  });

  test.each([
    ["the page is closed", (page) => page.goto("about:blank")],
    ["the back arrow is pressed", (page) => page.getByRole("link", { name: "All games" }).click()],
  ])("moves made while reconnecting are kept when %s", async (_, leave) => {
    const { page, game } = await sitDownBehindProxy();
    await goOffline(page);
    for (const action of (await game.winningLine()).slice(0, 2)) await move(page, action);
    const before = await labels(page);
    await leave(page);
    await page.locator(".play").waitFor({ state: "detached" });
    await page.unrouteAll();
    expect((await game.state()).seq).toBe(0);
    await page.goBack();
    await game.stored(2);
    await gameOn(site, page);
    expect([await labels(page), (await game.state()).seq]).toEqual([before, 2]);
  });

  test("each undo shows at once while reconnecting, and play goes on from there", async () => {
    const { page, game } = await sitDownBehindProxy();
    const [first, second] = await game.winningLine();
    const dealt = await labels(page);
    await move(page, first);
    await game.stored(1);
    const afterFirst = await labels(page);
    await goOffline(page);
    await move(page, second);
    await page.keyboard.press("u");
    expect(await labels(page)).toEqual(afterFirst);
    await page.keyboard.type("uuu");
    expect(await labels(page)).toEqual(dealt);
    await move(page, first);
    await page.unrouteAll();
    await game.stored(5);
    expect(await game.state()).toMatchObject({ seq: 5, moves: 1, undos: 2 });
    expect(await labels(page)).toEqual(afterFirst);
  });

  test.each(["klondike", "freecell", "spider", "ball-sort"])(
    "no key has two meanings in %s",
    async (name) => {
      const { page } = await sitDown(site, name);
      const keys = await page
        .locator("[aria-keyshortcuts]")
        .evaluateAll((all) => all.map((each) => each.getAttribute("aria-keyshortcuts")));
      expect(keys).toEqual([...new Set(keys)]);
    },
  );

  test("the timer ends a ranked game with no input from the player", async () => {
    const { page, game } = await sitDown(site, "ball-sort", { mode: "ranked" });
    expect(await button(page, "Hint").count()).toBe(0);
    await site.server.advance(300_000);
    await page.getByRole("heading", { name: "Time ran out" }).waitFor();
    expect(await page.getByRole("timer").textContent()).toBe("0:00");
    await button(page, "Play again").click();
    await page.waitForURL((url) => /play\/./.test(url.hash) && !url.hash.includes(game.id));
    await page.getByText(/^Ranked · Classic/).waitFor();
  });

  test("resigning asks first", async () => {
    const { page, game } = await sitDown(site, "ball-sort");
    await button(page, "Resign").click();
    await button(page, "Keep playing").click();
    await move(page, (await game.winningLine())[0]);
    await game.stored(1);
    await button(page, "Resign").click();
    await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
    await page.getByRole("heading", { name: "You resigned" }).waitFor();
    expect(await game.state()).toMatchObject({ moves: 1, ending: { reason: "resigned" } });
  });

  test("a hint names and marks a legal move, and goes with the next action", async () => {
    const { page, game } = await sitDown(site, "ball-sort");
    await button(page, "Hint").click();
    const advice = await page.getByText(/^\s*Move the \w+ ball/).textContent();
    const [from, to] = advice.match(/\d+/g).map((tube) => tube - 1);
    expect(await page.locator(".tube.welcoming").textContent()).toBe(String(to + 1));
    await move(page, { from, to });
    await game.stored(1);
    expect(await page.locator(".toast, .hinted").count()).toBe(0);
  });

  test("a second tab takes the game over, and the first can take it back", async () => {
    const { page, game } = await sitDown(site, "ball-sort");
    const second = await page.context().newPage();
    await second.goto(page.url());
    await gameOn(site, second);
    await move(second, (await game.winningLine())[0]);
    await game.stored(1);
    await button(page, "Play here").click();
    await second.getByText("This game is open somewhere else").waitFor();
    await gameOn(site, page);
    expect(await labels(page)).toEqual(await labels(second));
  });

  test("a second ranked start leads back to the game that is open", async () => {
    const { page, game } = await sitDown(site, "ball-sort", { mode: "ranked" });
    await page.getByRole("link", { name: "All games" }).click();
    await button(page, "Ranked Ball Sort").click();
    await button(page, "Go to that game").click();
    expect((await gameOn(site, page)).id).toBe(game.id);
  });

  test("a held result says that it is under review", async () => {
    const client = await site.server.connect();
    const session = await client.play("ball-sort", { mode: "ranked" });
    for (const action of await winningLine(site.server, session)) void session.act(action);
    expect((await session.finished).status).toBe("held");
    const page = await site.visit(`#/play/${session.id}`, { token: client.token });
    await page.getByText("Under review").waitFor();
  });
});
