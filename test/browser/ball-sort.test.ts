import { expect, test } from "@jest/globals";
import { describeInBrowser } from "./fixture.ts";
import { button, drag, gameOn, labels, middleOf, sitDown, target } from "./player.ts";
import { PHONE } from "./site.ts";

describeInBrowser("the Ball Sort table", (site) => {
  test("one click from the first visit starts a game, which taps and drags win", async () => {
    const page = await site.visit();
    await button(page, "Play Ball Sort").click();
    const game = await gameOn(site, page);
    const line = await game.winningLine();
    for (const [index, { from, to }] of line.entries()) {
      if (index % 2 === 0) {
        await drag(page, await middleOf(page, from), await middleOf(page, to));
      } else {
        await target(page, from).click();
        await target(page, to).click();
      }
    }
    await page.getByRole("heading", { name: "Solved!" }).waitFor();
    expect(await game.state()).toMatchObject({ moves: line.length, ending: { outcome: "won" } });
  });

  test("a hidden ball shows a question mark until it has been on top", async () => {
    const level = { capacity: 2, hidden: true, tubes: [["red", "blue"], ["blue", "red"], [], []] };
    const { page } = await sitDown(site, "ball-sort", { level }, PHONE);
    expect((await labels(page))[0]).toBe("Tube 1: blue, hidden, from the top");
    expect(await page.locator(".ball.unknown").allTextContents()).toEqual(["?", "?"]);
    await target(page, 0).tap();
    await target(page, 2).tap();
    await page.getByRole("button", { name: "Tube 1: red, from the top" }).waitFor();
    expect(await page.locator(".ball.unknown").count()).toBe(1);
  });

  test("the keyboard alone wins a level and goes on to the next", async () => {
    const { page, game } = await sitDown(site, "ball-sort", { level: 1 });
    await page.keyboard.press("ArrowRight");
    for (const { from, to } of await game.winningLine()) {
      while (!(await target(page, from).evaluate((tube) => tube.matches(":focus")))) {
        await page.keyboard.press("ArrowRight");
      }
      await page.keyboard.press("Enter");
      await page.keyboard.press(String(to + 1));
    }
    await page.getByRole("heading", { name: "Solved!" }).waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.getByText("Level 2").waitFor();
    expect((await gameOn(site, page)).id).not.toBe(game.id);
  });

  test("a ball that is dropped or tapped where it cannot go returns to its tube", async () => {
    const level = { capacity: 2, tubes: [["red", "blue"], ["blue", "red"], []] };
    const { page, game } = await sitDown(site, "ball-sort", { level }, PHONE);
    const dealt = await labels(page);
    await drag(page, await middleOf(page, 0), await middleOf(page, 1));
    await target(page, 0).tap();
    expect(await page.locator(".tube.dimmed").allTextContents()).toEqual(["2"]);
    await target(page, 1).tap();
    await page.getByRole("status").getByText("The ball cannot go into tube 2.").waitFor();
    expect(await labels(page)).toEqual(dealt);
    expect(await page.locator(".carried, [aria-pressed=true]").count()).toBe(0);
    expect((await game.state()).seq).toBe(0);
  });

  test("colours that the site does not know stay text, and differ in more than colour", async () => {
    const [a, b, c] = ["<b>rust</b>", "ruby", "constructor"];
    const level = { capacity: 2, tubes: [[a, b], [b, c], [c, "red"], ["red", a], [], []] };
    const { page } = await sitDown(site, "ball-sort", { level });
    expect((await labels(page))[0]).toBe("Tube 1: ruby, <b>rust</b>, from the top");
    const marks = await page.locator(".ball svg").evaluateAll((balls) => balls.map((ball) => ball.innerHTML));
    expect(new Set(marks).size).toBe(4);
  });

  test("a position whose moves lead nowhere says so", async () => {
    const tubes = [["blue", "red", "red"], ["green", "red"], ["green", "blue", "green"], ["blue"]];
    const { page } = await sitDown(site, "ball-sort", { level: { capacity: 3, tubes } });
    expect(await page.locator(".toast").textContent()).toContain("lead nowhere");
  });
});
