import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { game as golf } from "../../examples/golf/game.ts";
import { operatorOf } from "../catalogue/documents.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { describeInBrowser } from "./fixture.ts";
import { link, resignOn, scrollsSideways } from "./pages/visitor.ts";
import { button } from "./player.ts";
import { PHONE } from "./site.ts";

const OPTIONS = {
  games: [new URL("../../examples/golf/game.ts", import.meta.url)],
  tables: new URL("../../examples/golf/tables", import.meta.url),
};

describeInBrowser(
  "a studio's own game",
  (site) => {
    /** With `module` in place of the example's table; an empty one gives the plain table. */
    async function visit(path: string, module: string | null, options = {}) {
      const page = await site.visit("healthz", options);
      if (module !== null)
        await page.route("**/tables/golf.js", (route) =>
          route.fulfill({ contentType: "text/javascript", body: module }),
        );
      await page.goto(`${site.server.url}/${path}`);
      return page;
    }
    const stock = (page: Page, count: number) =>
      page.locator("dl > div", { hasText: new RegExp(`^Stock count${count}$`) }).waitFor();

    test("is played through its legal actions, with no table and no rules, through a reload", async () => {
      const page = await visit("", "", PHONE);
      await button(page, "Play Golf").click();
      await button(page, "Draw").click();
      await stock(page, 15);
      await page.reload();
      await button(page, "Draw").click();
      await stock(page, 14);
      await button(page, "Undo").click();
      await stock(page, 15);
      expect(await scrollsSideways(page)).toBe(false);
      await resignOn(page);
      await link(page, "Replay").click();
      await button(page, "Download").waitFor();
    });

    test("is played on the studio's table, and on the plain one if that throws", async () => {
      const page = await visit("#/games/golf", null, PHONE);
      await page.getByText("An Ace and a King are neighbours.").waitFor();
      await button(page, "Play ranked").click();
      await button(page, "Draw a card").click();
      await page.locator(".golf-card.back", { hasText: "15" }).waitFor();

      const broken = await visit("", "export function draw() { throw new Error('broken'); }");
      await button(broken, "Play Golf").click();
      await stock(broken, 16);
      expect(await button(broken, "Draw").count()).toBe(1);
    });

    test("has its replay in the console, on either table", async () => {
      const client = await site.server.connect({ games: [golf] });
      const session = await client.play("golf", { mode: "ranked" });
      await session.act({ type: "draw" });
      await session.act({ type: "resign" });
      expect(await operatorOf(site.server).replaySteps(session.id)).toHaveLength(3);
      for (const [module, caption] of [
        ["", "Draw"],
        [null, "Draw a card"],
      ]) {
        const page = await visit(`admin#/reviews/${client.player.id}/${session.id}`, module);
        await page.getByLabel("Operator key").fill(OPERATOR_KEY);
        await button(page, "Sign in").click();
        await button(page, "Step forward").click();
        await page.getByText(caption, { exact: true }).waitFor();
        await page.getByRole("group", { name: "Golf table" }).getByText("15", { exact: true }).waitFor();
      }
    });
  },
  OPTIONS,
);
