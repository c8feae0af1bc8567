import { expect, test } from "@jest/globals";
import { freeCellRules } from "../../shared/games/freecell/rules.ts";
import { describeInBrowser } from "./fixture.ts";
import { button, doubleTap, drag, gameOn, gripOf, labels, middleOf, sitDown, touchDrag } from "./player.ts";
import { PHONE } from "./site.ts";

const DEAL_ONE = { level: { freecellDeal: 1 } };
const DEAL_617 = { level: { freecellDeal: 617 } };

describeInBrowser("the FreeCell table", (site) => {
  test("drags win Microsoft's first deal", async () => {
    const { page, game } = await sitDown(site, "freecell", DEAL_ONE, { reducedMotion: "reduce" });
    let { position } = await game.state();
    for (const action of (await game.winningLine()).slice(0, -1)) {
      const { from, to, count } = action;
      const card = (from.zone === "cell" ? position.cells : position.tableau)[from.col].at(-count);
      await drag(page, await gripOf(page, card), await middleOf(page, `${to.zone} ${to.col}`));
      ({ position } = freeCellRules.reduce(position, action));
    }
    await button(page, "Finish").click();
    await page.getByRole("heading", { name: "Solved!" }).waitFor();
    expect((await game.state()).ending).toMatchObject({ outcome: "won" });
  });

  test("a tap parks a card that has no better move, and keys move it between cells", async () => {
    const { page, game } = await sitDown(site, "freecell", DEAL_ONE, PHONE);
    const { x, y } = await gripOf(page, "6S");
    await page.touchscreen.tap(x, y);
    await game.stored(1);
    expect(await labels(page)).toContain("cell 1: 6 of spades");
    await page.keyboard.type("ad");
    await game.stored(2);
    expect(await labels(page)).toEqual(expect.arrayContaining(["cell 1: empty", "cell 4: 6 of spades"]));
  });

  test("a card dropped on a column that refuses it goes back, though it touches one that would take it", async () => {
    const { page } = await sitDown(site, "freecell", DEAL_617, PHONE);
    const dealt = await labels(page);
    const from = await gripOf(page, "JC");
    const { x } = await middleOf(page, "tableau 6");
    await touchDrag(page, from, { x: x + 5, y: from.y });
    await page.locator(".toast", { hasText: "That cannot go to column 7." }).waitFor();
    expect(await labels(page)).toEqual(dealt);
    await touchDrag(page, from, { x: x + 30, y: from.y });
    await page.getByRole("button", { name: /column 8.*jack of clubs$/ }).waitFor();
    expect(await page.locator(".toast").count()).toBe(0);
  });

  test("a card that is lifted and put back stays", async () => {
    const { page } = await sitDown(site, "freecell", DEAL_617);
    const dealt = await labels(page);
    const { x, y } = await gripOf(page, "JC");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 90, y + 90);
    await page.mouse.move(x, y);
    await page.mouse.up();
    expect(await labels(page)).toEqual(dealt);
  });

  test("a double tap moves one card", async () => {
    const { page } = await sitDown(site, "freecell", DEAL_ONE, PHONE);
    await doubleTap(page, await gripOf(page, "6S"));
    await page.getByRole("button", { name: "cell 1: 6 of spades" }).waitFor();
    expect(await labels(page)).toContain("cell 2: empty");
  });

  test("two taps with a pause between them move two", async () => {
    const { page, game } = await sitDown(site, "freecell", DEAL_ONE, PHONE);
    const { x, y } = await gripOf(page, "6S");
    await page.touchscreen.tap(x, y);
    await page.getByRole("button", { name: "cell 1: 6 of spades" }).waitFor();
    await page.waitForTimeout(500);
    await page.touchscreen.tap(x, y);
    await game.stored(2);
    expect(await labels(page)).toContain("cell 2: 6 of diamonds");
  });

  test("a numbered deal shows its number, and Play again deals it again", async () => {
    const { page, game } = await sitDown(site, "freecell", DEAL_617);
    const dealt = await labels(page);
    await page.keyboard.press("r");
    await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
    await button(page, "Play again").click();
    await page.waitForURL((url) => /play\/./.test(url.hash) && !url.hash.includes(game.id));
    await gameOn(site, page);
    await page.getByText("Practice · Deal 617").waitFor();
    expect(await labels(page)).toEqual(dealt);
  });
});
