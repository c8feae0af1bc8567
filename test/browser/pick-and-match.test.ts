import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { pickAndMatchRules } from "../../shared/games/pick-and-match/rules.ts";
import { playLine, win } from "../harness/play.ts";
import { describeInBrowser } from "./fixture.ts";
import { button, doubleTap, gameOn, labels, middleOf, sitDown, target, touchDrag } from "./player.ts";
import { PHONE } from "./site.ts";

/** Three kinds, a row of each, with the last tile lying on the first. Its tray is full after three. */
const level = {
  name: "small",
  rows: 4,
  cols: 3,
  levelTime: 0,
  trayCapacity: 3,
  items: ["red star", "teal anchor", "teal apple"].flatMap((kind, row) =>
    [0, 1, 2].map((col) => {
      const [color, shape] = kind.split(" ");
      const spot = row + col === 4 ? { row: 0.25, col: 0, layer: 1 } : { row: row * 1.5, col, layer: 0 };
      return { color, shape, ...spot };
    }),
  ),
};

/** Three piles of three, each tile exactly on the last. */
const STACKS = {
  ...level,
  items: level.items.map((item, index) => ({
    ...item,
    row: 0,
    col: Math.floor(index / 3),
    layer: index % 3,
  })),
};

/** Picks that fill the tray with no match, if there are any. */
function losingLine(position) {
  if (pickAndMatchRules.outcome(position)) return [];
  for (const action of pickAndMatchRules.legalActions(position)) {
    const next = pickAndMatchRules.reduce(position, action).position;
    const rest = next.tray.length > position.tray.length && losingLine(next);
    if (rest) return [action, ...rest];
  }
}

function tile(page: Page, name: string) {
  return page.getByRole("button", { name }).first();
}

/** Taps the top of the covered tile, and gives the properties that are then being animated on it. */
async function tapCovered(page: Page) {
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...options) {
      const animation = animate.apply(this, options);
      if (this.matches(".dimmed"))
        document.body.dataset.frames = JSON.stringify(animation.effect.getKeyframes());
      return animation;
    };
  });
  await tile(page, "covered").tap({ position: { x: 30, y: 6 }, force: true });
  await page.getByRole("status").getByText("Another tile lies on this one.").waitFor();
  return page.locator("body").getAttribute("data-frames");
}

describeInBrowser("the Pick-and-Match table", (site) => {
  test("taps and drags on a phone win a game", async () => {
    const { page, game } = await sitDown(site, "pick-and-match", {}, PHONE);
    const tray = (await page.locator(".tray").boundingBox())!;
    const line = await game.winningLine();
    let last = { x: 0, y: 0 };
    for (const [index, { itemId }] of line.entries()) {
      await page.locator(`[data-target="${itemId}"][aria-disabled=false]`).waitFor();
      const { x, y } = await middleOf(page, itemId);
      // Two quick taps on one spot are a double tap, which takes one tile.
      if (Math.hypot(x - last.x, y - last.y) < 25) await page.waitForTimeout(450);
      last = { x, y };
      if (index < line.length - 6) await page.touchscreen.tap(x, y);
      else await touchDrag(page, { x, y }, { x, y: tray.y + 20 });
    }
    await page.getByRole("heading", { name: "Solved!" }).waitFor();
    expect(await game.state()).toMatchObject({ moves: line.length, ending: { outcome: "won" } });
  });

  test("the keyboard alone wins a game, and the focus stays on the board", async () => {
    const { page, game } = await sitDown(site, "pick-and-match", { level });
    await page.keyboard.press("ArrowRight");
    for (const { itemId } of await game.winningLine()) {
      expect(await page.locator("[data-target]:focus").count()).toBe(1);
      while (!(await target(page, itemId).evaluate((each) => each.matches(":focus")))) {
        await page.keyboard.press("ArrowRight");
      }
      await page.keyboard.press("Space");
    }
    await page.getByRole("heading", { name: "Solved!" }).waitFor();
  });

  test("a covered tile is dimmed, and shakes when tapped", async () => {
    const { page, game } = await sitDown(site, "pick-and-match", { level }, PHONE);
    expect(await page.locator(".tile-piece.dimmed").count()).toBe(1);
    expect(await tapCovered(page)).toContain("translateX");
    expect((await game.state()).seq).toBe(0);
  });

  test("with reduced motion nothing shakes or flies", async () => {
    const { page } = await sitDown(site, "pick-and-match", { level }, { ...PHONE, reducedMotion: "reduce" });
    expect(await tapCovered(page)).not.toContain("translate");
    const moving = await tile(page, "anchor").evaluate(async (free: HTMLElement) => {
      free.click();
      await new Promise(requestAnimationFrame);
      return document.getAnimations().filter(({ effect }) => !effect.target.matches(".dimmed")).length;
    });
    expect(moving).toBe(0);
  });

  test("shapes that the site does not know are told apart", async () => {
    const { page } = await sitDown(site, "pick-and-match", { level });
    const faces = await page
      .locator(".tile-emblem")
      .evaluateAll((emblems) => emblems.map((each) => each.innerHTML));
    expect(new Set(faces).size).toBe(3);
  });

  test("in practice a full tray says so, and undo is the way out", async () => {
    const { page } = await sitDown(site, "pick-and-match", { level });
    for (const name of ["anchor", "anchor", "apple"]) await tile(page, name).click();
    await page.getByText("The tray is full. Undo, or try again.").waitFor();
    await button(page, "Undo").click();
    await page.locator(".toast").waitFor({ state: "detached" });
    expect(await labels(page)).toHaveLength(7);
  });

  test("a double click or tap takes one tile, and spares the one beneath it", async () => {
    const { page } = await sitDown(site, "pick-and-match", { level: STACKS }, { hasTouch: true });
    const { x, y, width, height } = await page
      .locator("[data-target][aria-disabled=false]")
      .first()
      .boundingBox();
    const middle = { x: x + width / 2, y: y + height / 2 };
    await page.mouse.dblclick(middle.x, middle.y);
    await page.getByText("8 left.").waitFor();
    await doubleTap(page, { ...middle, x: middle.x + 25 });
    await page.getByText("7 left.").waitFor();
    expect(await page.getByText(/^Tray: red star, red star\./).count()).toBe(1);
  });

  test("a tile is dragged to a tray that stands at the side", async () => {
    const landscape = { ...PHONE, viewport: { width: 844, height: 390 } };
    const { page, game } = await sitDown(site, "pick-and-match", {}, landscape);
    const [{ itemId }] = await game.winningLine();
    const tray = await page.locator(".tray.upright").boundingBox();
    await touchDrag(page, await middleOf(page, itemId), { x: tray.x + 20, y: tray.y + 20 });
    await game.stored(1);
    expect((await game.state()).position.tray).toMatchObject([{ id: itemId }]);
  });

  test("a full tray on the ladder is tried again in one press, and its result names the tray", async () => {
    const client = await site.server.connect();
    for (let won = 0; won < 3; won++)
      await win(site.server, await client.play("pick-and-match", { level: "next" }));
    const session = await client.play("pick-and-match", { level: "next" });
    const { sessions } = site.server.services;
    const { position } = await sessions.storedState(await sessions.find(session.id));
    await playLine(site.server, session, losingLine(position));
    const page = await site.visit(`#/play/${session.id}`, { token: client.token });
    await button(page, "Try again").click();
    await page.waitForURL((url) => /play\/./.test(url.hash) && !url.hash.includes(session.id));
    await gameOn(site, page);
    await page.getByText("Level 4").waitFor();
    await page.goto(`${site.server.url}/#/play/${session.id}`);
    expect(await page.locator(".result h2").textContent()).toBe("The tray is full");
  });
});
