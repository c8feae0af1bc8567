import { expect, test } from "@jest/globals";
import { freeCellRules } from "../../shared/games/freecell/rules.ts";
import { describeInBrowser } from "./fixture.ts";
import { button, drag, gripOf, labels, middleOf, sitDown } from "./player.ts";
import { PHONE } from "./site.ts";

const DEAL_ONE = { level: { freecellDeal: 1 } };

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
    await page.keyboard.type("qr");
    await game.stored(2);
    expect(await labels(page)).toEqual(expect.arrayContaining(["cell 1: empty", "cell 4: 6 of spades"]));
  });
});
