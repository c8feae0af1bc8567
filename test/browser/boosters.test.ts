import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { allow, operatorOf, owner } from "../boosters/shop.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { describeInBrowser } from "./fixture.ts";
import { button, gameOn, labels, target } from "./player.ts";
import { PHONE } from "./site.ts";

const ALLOWED = {
  "ball-sort": { extraTube: 2, extraTime: 1 },
  "pick-and-match": { shuffle: 1, returnTiles: 1, extraSlot: 1, revive: 1, extraTime: 1 },
  klondike: { reveal: 2 },
};
const booster = (page: Page, name: string) => page.getByRole("button", { name: new RegExp(`^${name}`) });

describeInBrowser("boosters", (site) => {
  async function sit(name, owned, device = {}) {
    await allow(site.server, ALLOWED);
    const client = await owner(site.server, owned);
    const session = await client.play(name, { mode: "ranked" });
    session.close();
    const page = await site.visit(`#/play/${session.id}`, { token: client.token, ...device });
    return { page, client, game: await gameOn(site, page) };
  }

  test("a double click adds one tube, and the count goes down", async () => {
    const { page, client } = await sit("ball-sort", { extraTube: 3 });
    await booster(page, "Extra tube: you have 3").dblclick();
    await booster(page, "Extra tube: you have 2, 1 allowed").waitFor();
    expect(await labels(page)).toHaveLength(9);
    await booster(page, "Extra time: you have 0").click({ force: true });
    await page.getByText("You have none of that booster.").waitFor();
    expect(await client.boosters.balances()).toEqual({ extraTube: 2 });
  });

  test("a game with no time limit offers no extra time", async () => {
    await allow(site.server, ALLOWED);
    const client = await owner(site.server, { extraTube: 1, extraTime: 1 });
    const session = await client.play("ball-sort");
    session.close();
    const page = await site.visit(`#/play/${session.id}`, { token: client.token });
    await booster(page, "Extra tube: you have 1").waitFor();
    expect([session.info.boosters.extraTime, await booster(page, "Extra time").count()]).toEqual([1, 0]);
  });

  test("a full tray offers a revive, and the next one ends the game", async () => {
    const { page, game } = await sit("pick-and-match", { revive: 2, shuffle: 1, returnTiles: 12 }, PHONE);
    await booster(page, "Shuffle: you have 1").tap();
    await game.stored(1);
    await booster(page, "Shuffle: you have 0").waitFor();
    async function fillTray() {
      for (let state = await game.state(); state.position.tray.length < 7; state = await game.state()) {
        const { items, tray } = state.position;
        const held = ({ color, shape }) =>
          tray.filter((item) => item.color === color && item.shape === shape).length;
        const [item] = items.filter(({ blocked }) => !blocked).toSorted((a, b) => held(a) - held(b));
        await target(page, item.id).press("Enter");
        await game.stored(state.seq + 1);
      }
    }
    await fillTray();
    await page.getByText("The tray is full. Revive, or resign.").waitFor();
    await button(page, "Give up").waitFor();
    await booster(page, "Revive: you have 2").tap();
    await booster(page, "Revive: you have 1").waitFor();
    await fillTray();
    await page.getByRole("heading", { name: "The tray is full" }).waitFor();
    await page.getByRole("link", { name: "Replay" }).click();
    await page.getByText("Details of the proof").waitFor();
    expect(await page.getByText("Aids used").textContent()).toBe("Aids used: Shuffle, Revive");
  });

  test("a reveal asks for a column, and shows its card", async () => {
    const { page, game } = await sit("klondike", { reveal: 1 }, PHONE);
    await booster(page, "Reveal: you have 1").tap();
    await button(page, "Column 7").tap();
    await game.stored(1);
    const [{ card, col }] = (await game.state()).position.peeked;
    await page.locator(`.dimmed [data-card="${card}"]`).waitFor();
    expect(col).toBe(6);
  });

  test("the console grants, shows the history, and takes a grant back", async () => {
    const { player } = await owner(site.server, { shuffle: 2 });
    const page = await site.visit(`admin#/players/${player.id}`);
    await page.getByLabel("Operator key").fill(OPERATOR_KEY);
    await button(page, "Sign in").click();
    const confirm = (name) => page.getByRole("dialog").getByRole("button", { name }).click();
    await button(page, "Grant").click();
    await page.getByLabel("Booster", { exact: true }).fill("extraTube");
    await page.getByLabel("How many").fill("5");
    await confirm("Grant");
    await page.getByRole("cell", { name: "Granted 5" }).waitFor();
    await button(page, "Take back").first().click();
    await confirm("Take back");
    await page.getByRole("cell", { name: "Taken back 5" }).waitFor();
    expect(await operatorOf(site.server).boosters(player.id)).toEqual({ extraTube: 0, shuffle: 2 });
  });
});
