import { expect, test } from "@jest/globals";
import type { Locator, Page } from "playwright-core";
import { describeInBrowser } from "./fixture.ts";
import { LONG_COLUMNS, spiderWith } from "./long-columns.ts";
import { button, cardsOutOfSight, sitDown, target } from "./player.ts";

const WINDOWS = [
  { width: 390, height: 844 },
  { width: 844, height: 390 },
  { width: 667, height: 375 },
  { width: 1366, height: 650 },
];
const STILL = { reducedMotion: "reduce" } as const;

async function inEachWindow(page: Page, expectOf: (window: (typeof WINDOWS)[0]) => Promise<void>) {
  for (const window of WINDOWS) {
    await page.setViewportSize(window);
    // The table is measured in one frame, and drawn in the next.
    await page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
    await expectOf(window);
  }
}

async function expectWithin(part: Locator, { width, height }) {
  const box = await part.boundingBox();
  expect(
    Math.min(box.x, box.y, width - box.x - box.width, height - box.y - box.height),
  ).toBeGreaterThanOrEqual(0);
}

async function expectOffTheTable(part: Locator) {
  const [box, table] = [await part.boundingBox(), await part.page().locator(".game-table").boundingBox()];
  expect(box.y + box.height <= table.y || box.y >= table.y + table.height).toBe(true);
}

describeInBrowser("the tables, in windows of every shape", (site) => {
  test.each(Object.entries(LONG_COLUMNS))("%s shows every rank of its longest column", async (name, long) => {
    const { page } = await sitDown(site, name, long, STILL);
    expect((await page.locator("[data-card]").count()) >= 18).toBe(true);
    await inEachWindow(page, async (window) =>
      expect([window, await page.evaluate(cardsOutOfSight)]).toEqual([window, []]),
    );
  });

  test("a column that is too long for any layout is reached by scrolling", async () => {
    const { page } = await sitDown(site, "spider", spiderWith(35), { ...STILL, viewport: WINDOWS[2] });
    const below = await page.evaluate(cardsOutOfSight);
    expect(below.length).toBeGreaterThan(0);
    await target(page, "tableau 0").hover();
    await page.mouse.wheel(0, 1000);
    await page.waitForFunction(() => {
      const { scrollTop, scrollHeight, clientHeight } = document.querySelector(".felt");
      return scrollTop + clientHeight >= scrollHeight - 1;
    });
    const above = await page.evaluate(cardsOutOfSight);
    expect(above.filter((card) => below.includes(card))).toEqual([]);
  });

  test("large Pick-and-Match has tiles that a thumb can hit, and a tray in sight", async () => {
    const { page } = await sitDown(site, "pick-and-match", { preset: "large" }, STILL);
    await inEachWindow(page, async (window) => {
      expect((await page.locator("[data-target]").first().boundingBox()).width).toBeGreaterThan(42);
      await expectWithin(page.locator(".tray"), window);
    });
  });

  test("a hint and the Finish button lie on no piece, and Play again is in sight", async () => {
    const columns = [..."SHDC"].flatMap((suit) =>
      ["KQJT987", "65432A"].map((ranks) => [...ranks].map((rank) => rank + suit)),
    );
    const { page } = await sitDown(site, "freecell", { level: { columns } }, STILL);
    await button(page, "Hint").click();
    await page.getByText(/Finish the game|Move the/).waitFor();
    await inEachWindow(page, async (window) => {
      for (const part of [page.locator(".toast"), button(page, "Finish")]) {
        await expectOffTheTable(part);
        await expectWithin(part, window);
      }
    });
    await page.keyboard.press("f");
    await button(page, "Play again").waitFor();
    await inEachWindow(page, (window) => expectWithin(page.locator(".result"), window));
  });
});
