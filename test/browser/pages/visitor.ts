import type { Page } from "playwright-core";
import { button, gameOn } from "../player.ts";
import type { Site } from "../site.ts";

export function link(page: Page, name: string) {
  return page.getByRole("link", { name, exact: true });
}

export function panel(page: Page, name: string) {
  return page.getByRole("region", { name, exact: true });
}

export function choose(page: Page, name: string) {
  return page.getByRole("radio", { name, exact: true }).check();
}

/** Fills the fields that are named by the start of their labels, and sends their form with Enter. */
export async function submit(page: Page, fields: Record<string, string>) {
  for (const [label, text] of Object.entries(fields))
    await page.getByLabel(new RegExp(`^${label}`)).fill(text);
  await page.keyboard.press("Enter");
}

/** Wins the Ball Sort game on a page's table by keyboard, at a person's pace on the server's clock. */
export async function winOn(site: Site, page: Page) {
  const game = await gameOn(site, page);
  const { seq } = await game.state();
  for (const [index, { from, to }] of (await game.winningLine()).entries()) {
    site.server.clock.advance(700 + ((index * 7) % 11) * 150);
    await page.keyboard.type(`${from + 1}${to + 1}`);
    await game.stored(seq + index + 1);
  }
  return game.id;
}

export async function resignOn(page: Page) {
  await button(page, "Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
}

/** The text of the file that a button saves. */
export async function downloadedBy(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

/** The server gets the requests to a path, and the page no reply, until the returned function is called. */
export async function loseReplies(page: Page, path: string) {
  await page.route(`**${path}`, async (route) => {
    if (route.request().method() === "GET") return route.continue();
    await route.fetch();
    await route.abort("connectionreset");
  });
  return () => page.unrouteAll({ behavior: "wait" });
}

export function scrollsSideways(page: Page) {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}

/** The names that are cut to fewer than about seven letters. */
export function unreadableNames(page: Page) {
  return page
    .locator("main bdi")
    .evaluateAll((names) =>
      names
        .filter(({ clientWidth, scrollWidth }) => clientWidth < Math.min(scrollWidth, 64))
        .map(({ textContent }) => textContent),
    );
}
