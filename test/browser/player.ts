import type { GameName, PlayOptions, Session } from "fairdeal-client";
import type { Page } from "playwright-core";
import { winningLine } from "../harness/play.ts";
import { until } from "../harness/wait.ts";
import type { Site, VisitOptions } from "./site.ts";

export interface Point {
  x: number;
  y: number;
}

/** A pile, tube or tile, by the id that its table gives it. */
export function target(page: Page, id: string | number) {
  return page.locator(`[data-target="${id}"]`);
}

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

/** The table as a screen reader has it. */
export function labels(page: Page) {
  return page.locator("[data-target]").evaluateAll((targets) => targets.map((each) => each.ariaLabel));
}

export async function middleOf(page: Page, id: string | number): Promise<Point> {
  const { x, y, width, height } = (await target(page, id).boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** Near the top edge of where a card is coming to rest, which shows even when the card is covered. */
export function gripOf(page: Page, card: string): Promise<Point> {
  return page.locator(`.piece:has([data-card="${card}"])`).evaluate((piece: HTMLElement) => {
    const [x, y = 0] = piece.style.translate.split(" ").map(parseFloat);
    const table = piece.parentElement!.getBoundingClientRect();
    return { x: table.x + x! + piece.offsetWidth / 2, y: table.y + y + 5 };
  });
}

export async function drag(page: Page, from: Point, to: Point) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
}

export async function touchDrag(page: Page, from: Point, to: Point) {
  const input = await page.context().newCDPSession(page);
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await input.detach();
}

/** Stamped by the browser's own input, so that a loaded machine cannot part the taps. */
export async function doubleTap(page: Page, point: Point) {
  const apartMs = 150;
  const input = await page.context().newCDPSession(page);
  const start = Date.now() - apartMs;
  for (const at of [start, start + apartMs]) {
    const timestamp = at / 1000;
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point], timestamp });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    // The next tap must meet the table as this one has left it.
    await page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
  }
  await input.detach();
}

/** Runs in a page. Gives the face-up cards whose rank is small, covered, off the table or out of a finger's reach. */
export function cardsOutOfSight() {
  const table = document.querySelector(".game-table").getBoundingClientRect();
  const cards = [...document.querySelectorAll("[data-card]")];
  const boxes = cards.map((card) => card.getBoundingClientRect());
  return cards.flatMap((card, index) => {
    const { x, y, width } = boxes[index];
    const [baseline, size] = ["y", "font-size"].map(
      (name) => (card.querySelector("text").getAttribute(name) * width) / 100,
    );
    const next = Math.min(
      table.bottom,
      ...boxes.filter((box) => box.x === x && box.y > y).map((box) => box.y),
    );
    const reachable = document.elementFromPoint(x + width / 2, y + baseline / 2)?.matches("[data-target]");
    return size >= 13.5 && y >= table.top && y + baseline < next && reachable
      ? []
      : [`${card.dataset.card} ${index}`];
  });
}

/** What the server holds of the game on a page's table, once that is dealt. */
export async function gameOn(site: Site, page: Page) {
  await page.locator("[data-target]").first().waitFor();
  const id = page.url().split("/").at(-1)!;
  const { sessions } = site.server.services;
  const row = async () => (await sessions.find(id))!;
  const state = async () => sessions.storedState(await row());
  return {
    id,
    state,
    /** Waits until the server has stored this many actions. */
    stored: (seq: number) => until(async () => (await state()).seq >= seq),
    winningLine: async () => winningLine(site.server, { id, info: { game: (await row()).game } } as Session),
  };
}

/** A new player at the table of a game with any options, which the pages need not offer, after any `actions`. */
export async function sitDown(
  site: Site,
  name: GameName,
  { actions = [], ...options }: PlayOptions & { actions?: readonly object[] } = {},
  device: VisitOptions = {},
) {
  const client = await site.server.connect();
  const session = await client.play(name, options);
  await Promise.all(actions.map((action) => session.act(action)));
  session.close();
  const page = await site.visit(`#/play/${session.id}`, { token: client.token, ...device });
  return { page, client, game: await gameOn(site, page) };
}
