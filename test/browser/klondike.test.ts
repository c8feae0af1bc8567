import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { pileAt } from "../../shared/games/klondike/legality.ts";
import { klondikeRules } from "../../shared/games/klondike/rules.ts";
import type { KlondikePlace } from "../../shared/games/klondike/rules.ts";
import { describeInBrowser } from "./fixture.ts";
import { button, drag, gripOf, labels, middleOf, sitDown, target, touchDrag } from "./player.ts";
import { PHONE } from "./site.ts";

function idOf({ zone, col }: KlondikePlace) {
  return zone === "waste" ? zone : `${zone} ${col}`;
}

/** A deal with these cards face up, and the rest of the deck under them and in the stock. */
function dealShowing(tops: string) {
  const shown = tops.split(" ");
  const deck = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
  const stock = deck.filter((card) => !shown.includes(card));
  return { level: { tableau: shown.map((top, col) => [...stock.splice(0, col), top]), stock } };
}

async function tap(page: Page, card: string) {
  const { x, y } = await gripOf(page, card);
  await page.touchscreen.tap(x, y);
}

describeInBrowser("the Klondike table", (site) => {
  test("drags and clicks win a game", async () => {
    const { page, game } = await sitDown(
      site,
      "klondike",
      { difficulty: "easy" },
      { reducedMotion: "reduce" },
    );
    let { position } = await game.state();
    const stock = await middleOf(page, "stock");
    for (const action of await game.winningLine()) {
      if (klondikeRules.legalActions(position)[0].type === "autoComplete") break;
      if (action.type === "draw") {
        await page.mouse.click(stock.x, stock.y);
      } else {
        const card = pileAt(position, action.from).at(-(action.count ?? 1));
        await drag(page, await gripOf(page, card), await middleOf(page, idOf(action.to)));
      }
      ({ position } = klondikeRules.reduce(position, action));
    }
    await button(page, "Finish").click();
    await page.getByRole("heading", { name: "Solved!" }).waitFor();
    expect((await game.state()).ending).toMatchObject({ outcome: "won" });
  });

  test("a tap makes a card's obvious move, and leaves a real choice to the player", async () => {
    const { page, game } = await sitDown(site, "klondike", dealShowing("AH 7S 8H 8D 5C 6D QC"), PHONE);
    await tap(page, "AH");
    await game.stored(1);
    await tap(page, "7S");
    expect(await page.locator(".welcoming").count()).toBe(2);
    await tap(page, "8D");
    await game.stored(2);
    await touchDrag(page, await gripOf(page, "6D"), await gripOf(page, "7S"));
    await game.stored(3);
    await touchDrag(page, await gripOf(page, "7S"), await gripOf(page, "8H"));
    await game.stored(4);
    expect(await labels(page)).toEqual(
      expect.arrayContaining([
        "the hearts foundation: ace of hearts",
        "column 3: 2 face down, 8 of hearts, 7 of spades, 6 of diamonds",
      ]),
    );
  });

  test("a double click moves one card, and spares the one under it", async () => {
    const { page, game } = await sitDown(site, "klondike", dealShowing("AH 2H 3S 4D 5C 6D QC"));
    await drag(page, await gripOf(page, "2H"), await gripOf(page, "3S"));
    await drag(page, await gripOf(page, "AH"), await middleOf(page, "foundation 0"));
    await game.stored(2);
    const { x, y } = await gripOf(page, "2H");
    await page.mouse.dblclick(x, y);
    await game.stored(3);
    expect(await labels(page)).toEqual(
      expect.arrayContaining(["the hearts foundation: 2 of hearts", "column 3: 2 face down, 3 of spades"]),
    );
  });

  test("a card dropped where it does not fit flies back, and nothing is sent", async () => {
    const { page, game } = await sitDown(site, "klondike", dealShowing("AH 7S 8H 8D 5C 6D QC"));
    const home = await gripOf(page, "5C");
    await drag(page, home, await gripOf(page, "8H"));
    expect(await gripOf(page, "5C")).toEqual(home);
    expect((await game.state()).seq).toBe(0);
  });

  test("keys draw, move a run, send a card home and undo, and each is announced", async () => {
    const { page, game } = await sitDown(site, "klondike", dealShowing("AH 7S 8H 9C 5C 6D QC"));
    const announced = (text: string) => page.getByRole("status").getByText(text).waitFor();
    await page.keyboard.type("2");
    await announced("Holding the 7 of spades. Can go to column 3.");
    await page.keyboard.type("3");
    await game.stored(1);
    await page.keyboard.type("34");
    await game.stored(2);
    expect(await target(page, "tableau 3").getAttribute("aria-label")).toMatch(
      /9 of clubs, 8 of hearts, 7 of spades$/,
    );
    await page.keyboard.type("11");
    await announced("the hearts foundation: ace of hearts. column 1: empty.");
    await page.keyboard.type("d");
    await announced("the stock: 23 cards. the waste: queen of hearts.");
    await page.keyboard.type("u");
    await announced("the stock: 24 cards. the waste: empty.");
  });

  test("quick clicks on the stock each draw a card", async () => {
    const { page } = await sitDown(site, "klondike", dealShowing("AH 7S 8H 9C 5C 6D QC"));
    await target(page, "stock").dblclick();
    expect(await labels(page)).toContain("the stock: 22 cards");
  });
});
