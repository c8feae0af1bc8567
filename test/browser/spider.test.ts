import { expect, test } from "@jest/globals";
import { SHORT_LEVEL, level } from "../games/spider/positions.ts";
import { describeInBrowser } from "./fixture.ts";
import { drag, gripOf, middleOf, sitDown, target } from "./player.ts";
import { PHONE } from "./site.ts";

describeInBrowser("the Spider table", (site) => {
  test("drags and a deal win a game, in which a dealt card completes a run", async () => {
    const { page, game } = await sitDown(site, "spider", { level: SHORT_LEVEL }, { reducedMotion: "reduce" });
    await page.getByText("Practice · Your own level").waitFor();
    let seq = 0;
    async function move(card: string, col: number) {
      await drag(page, await gripOf(page, card), await middleOf(page, `tableau ${col}`));
      await game.stored(++seq);
    }
    await move("3S", 0);
    const stock = await middleOf(page, "stock");
    await page.mouse.click(stock.x, stock.y);
    await game.stored(++seq);
    await page.locator('[data-target="foundation 0"][aria-label$="king of spades"]').waitFor();
    const line = [
      ["AH", 2],
      ["2H", 1],
      ["3H", 3],
      ["5H", 0],
      ["6H", 2],
      ["5H", 2],
      ["9H", 0],
      ["TH", 1],
      ["9H", 1],
      ["JH", 0],
      ["QH", 2],
      ["JH", 2],
      ["QH", 1],
    ];
    for (const [card, col] of line) await move(card, col);
    await page.getByRole("heading", { name: "Solved!" }).waitFor();
    expect((await game.state()).ending).toMatchObject({ outcome: "won" });
  });

  test("the stock says why it will not deal onto an empty column", async () => {
    const gap = level(["KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", ""], ["AS 2S"]);
    const { page, game } = await sitDown(site, "spider", { level: gap }, PHONE);
    const { x, y } = await middleOf(page, "stock");
    await page.touchscreen.tap(x, y);
    await page.locator(".toast", { hasText: "Fill every column before you deal." }).waitFor();
    expect((await game.state()).seq).toBe(0);
  });

  test("a double click on the stock deals one row", async () => {
    const { page } = await sitDown(site, "spider");
    await target(page, "stock").dblclick();
    expect(await target(page, "stock").getAttribute("aria-label")).toBe("the stock: 40 cards");
  });
});
