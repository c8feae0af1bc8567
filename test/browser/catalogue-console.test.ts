import { fileURLToPath } from "node:url";
import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { OPERATOR_KEY } from "../harness/server.ts";
import { describeInBrowser } from "./fixture.ts";
import { link, panel, scrollsSideways } from "./pages/visitor.ts";
import { button } from "./player.ts";
import { PHONE } from "./site.ts";

const EXAMPLE = fileURLToPath(new URL("../../examples/catalogue", import.meta.url));

function chooseText(page: Page, text: string) {
  const file = { name: "offer.jsonc", mimeType: "application/json", buffer: Buffer.from(text) };
  return page.getByLabel("Choose a file").setInputFiles(file);
}

async function publish(page: Page, note: string) {
  await button(page, "Publish").click();
  await page.getByLabel("Note").fill(note);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

describeInBrowser("the console's catalogue", (site) => {
  const revision = () => site.server.services.core.games.offer.revision;

  async function open(device = {}) {
    const page = await site.visit("admin#/catalogue", device);
    await page.getByLabel("Operator key").fill(OPERATOR_KEY);
    await button(page, "Sign in").click();
    return page;
  }

  test("names every fault of a file by its line, place and cause", async () => {
    const page = await open(PHONE);
    await chooseText(page, '{"games": {},\n"games": {}}');
    await page.getByText('offer.jsonc: line 2, column 1: "games" is given twice').waitFor();
    await chooseText(
      page,
      '\ufeff{"games": {"ball-sort": { // ours\n"presets": {"tall": {"config": {"colourCount": 8}}},\n"packs": {"one": {"levels": "one"},}}}}',
    );
    await page.getByText(/^offer.jsonc:2: .*tall.config.colourCount: .*did you mean "colorCount"/).waitFor();
    await page.getByText(/^offer.jsonc:3: .*one.levels: .*choose the folder/).waitFor();
    expect([await button(page, "Publish").count(), revision(), await scrollsSideways(page)]).toEqual([
      0,
      0,
      false,
    ]);
  });

  test("publishes a folder after a dry run, shows the document, and rolls back", async () => {
    const page = await open();
    await page.getByLabel("Choose a folder").setInputFiles(EXAMPLE);
    await panel(page, "Publish").getByRole("progressbar").waitFor();
    await panel(page, "Publish").getByText("ball-sort, pack world-1").waitFor({ timeout: 60_000 });
    expect(revision()).toBe(0);
    await publish(page, "World 1");
    await panel(page, "History").getByText("World 1", { exact: true }).waitFor();
    await panel(page, "On offer").getByText("Pack world-1 · 3 levels").waitFor();
    await button(page, "Show the document").click();
    await page.getByRole("dialog").getByText('"rankedSeconds": 600').waitFor();
    await button(page, "Close").click();

    await button(page, "Roll back to the built-in offer").click();
    await publish(page, "Back");
    await panel(page, "On offer").getByRole("heading", { name: "Spider" }).waitFor();
    expect(revision()).toBe(2);
  });

  test("draws a pack's curve and lists its problem levels, with names as text", async () => {
    const level = (a: string, b: string) => ({ capacity: 3, tubes: [[a, b, a], [b, a, b], [], []] });
    const title = "<img src=x>";
    const levels = [level("red", "blue"), { ...level("green", "pink"), title }];
    const page = await open(PHONE);
    await chooseText(page, JSON.stringify({ games: { "ball-sort": { packs: { twins: { levels } } } } }));
    await publish(page, "Twins");
    await link(page, "Difficulty of twins").click();
    await panel(page, "Levels to look at")
      .getByText(/is a duplicate of level 1/)
      .waitFor();
    expect(await page.locator(".curve circle title").last().textContent()).toContain(title);
    expect([await page.locator("main img").count(), await scrollsSideways(page)]).toEqual([0, false]);
  });
});
