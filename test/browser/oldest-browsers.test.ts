import { expect, test } from "@jest/globals";
import { tooNewInCss } from "../../scripts/browsers/css.ts";
import { tooNewInJavaScript } from "../../scripts/browsers/javascript.ts";
import { APIS } from "../../scripts/browsers/support.ts";
import { resign } from "../harness/play.ts";
import { describeInBrowser } from "./fixture.ts";
import { button, gameOn, target } from "./player.ts";

test.each([
  ["AbortSignal.any([a])", "AbortSignal.any"],
  ["new Intl.Segmenter()", "Intl.Segmenter"],
  ["globalThis.Promise.withResolvers()", "Promise.withResolvers"],
  ["window.requestIdleCallback(a)", ".requestIdleCallback()"],
  ["a.toSorted()", ".toSorted()"],
  ["a?.showPopover()", ".showPopover()"],
  ["/(?<=a)b/", "lookbehind"],
  ["class A { static {} }", "static {}"],
  ["/a/v", expect.stringContaining("syntax")],
])("the check of scripts finds %s", (code, feature) => {
  expect(tooNewInJavaScript([code])).toContainEqual(feature);
});

test.each([
  ["a { color: color-mix(in srgb, red, blue) }", "color-mix()"],
  ["a { --tint: oklch(0.5 0.1 20) }", "oklch()"],
  ["a { width: 5cqh }", "cqh"],
  ["a { grid-template-rows: subgrid }", "grid-template-rows: subgrid"],
  ["a { scrollbar-gutter: stable }", "scrollbar-gutter"],
  ["a:has(b) { top: 0 }", ":has"],
  ["@container (min-width: 1px) { a { top: 0 } }", "@container"],
])("the check of styles finds %s", (css, feature) => {
  expect(tooNewInCss(css)).toContain(feature);
});

test("old features pass, and so do new ones that have a fallback", () => {
  expect(tooNewInJavaScript(["structuredClone(a.at(-1)); new Intl.NumberFormat().format(1)"])).toEqual([]);
  expect(
    tooNewInCss("a { height: 1vh; height: 1dvh } @supports selector(:has(*)) { a:has(b) { top: 0 } }"),
  ).toEqual([]);
});

/** Runs in the page, before its own scripts. */
function remove(paths) {
  for (const path of paths) {
    const owner = path.slice(0, -1).reduce((object, name) => object?.[name], globalThis);
    const name = path.at(-1);
    if (owner) delete (Object.hasOwn(owner, name) ? owner : owner.prototype)?.[name];
  }
}

/** Playwright's own scripts use these. */
const KEPT = ["checkVisibility", "captureStackTrace"];
const NEWER_APIS = APIS.filter(({ path, tooNew }) => tooNew && !KEPT.includes(path.at(-1))).map(
  ({ path }) => path,
);

describeInBrowser("without the APIs that the oldest browsers lack", (site) => {
  async function visit(path: string) {
    const page = await site.visit("healthz");
    await page.addInitScript(remove, NEWER_APIS);
    await page.goto(`${site.server.url}/${path}`);
    expect(
      await page.evaluate("[AbortSignal.any, Intl.Segmenter, ''.isWellFormed].filter(Boolean).length"),
    ).toBe(0);
    return page;
  }

  test("a game is played, and every section of the site is shown", async () => {
    const page = await visit("");
    await button(page, "Play Klondike").click();
    const game = await gameOn(site, page);
    await target(page, "stock").click();
    await game.stored(1);
    await page.goto(`${site.server.url}/#/`);
    for (const name of ["Daily", "Matches", "Tournaments", "Boards"]) {
      await page.getByRole("navigation").getByRole("link", { name }).click();
      await page.locator(".site-nav [aria-current]", { hasText: name }).waitFor();
    }
    expect(await site.endVisits()).toEqual([]);
  });

  test("a replay is verified", async () => {
    const page = await visit("#/replay");
    const client = await site.server.connect();
    const session = await client.play("pick-and-match", { mode: "ranked" });
    await session.act(session.legalActions()[0]);
    await resign(session);
    const buffer = Buffer.from(JSON.stringify(await client.proof.replay(session.id)));
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
    expect(await page.locator(".verdict h2").textContent()).toBe("Verified");
  });
});
