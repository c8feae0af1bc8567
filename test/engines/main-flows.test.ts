import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { LONG_COLUMNS } from "../browser/long-columns.ts";
import { cardsOutOfSight } from "../browser/player.ts";
import { buildSite } from "../browser/site.ts";
import { resign, winningLine } from "../harness/play.ts";
import { startProxy } from "../harness/proxy.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { enclosure } from "./engine.ts";
import { startFirefox } from "./firefox.ts";
import { Visitor } from "./visitor.ts";
import { startWebKit } from "./webkit.ts";

/** WebDriver's name for the key. */
const ENTER = "\uE007";
let server;

beforeAll(async () => (server = await startServer({ site: await buildSite() })));
afterAll(async () => {
  await server.stop();
});

const stateOf = async (id) => server.services.sessions.storedState(await server.services.sessions.find(id));
const stored = (id, seq) => until(async () => (await stateOf(id)).seq >= seq);
const lineOf = (game, id) => winningLine(server, { id, info: { game } });

describe.each([
  ["Firefox", startFirefox],
  ["WebKit", startWebKit],
])("in %s", (engineName, start) => {
  let walls, visitor;
  beforeAll(async () => (visitor = new Visitor(await start((walls = await enclosure())))));
  afterAll(() => walls.close());

  async function visit(path, { token = "", url = server.url, width = 1280, height = 800 } = {}) {
    await visitor.resize(width, height);
    // Not a page of the site, which would store its own player's token again.
    await visitor.open(`${url}/healthz`);
    await visitor.run(
      (token) => (token ? localStorage.setItem("fairdeal.token:/", token) : localStorage.clear()),
      token,
    );
    await visitor.open(`${url}/${path}`);
  }

  async function sitDown(game, { actions = [], ...options } = {}, window = {}) {
    const client = await server.connect();
    const session = await client.play(game, options);
    await Promise.all(actions.map((action) => session.act(action)));
    session.close();
    await visit(`#/play/${session.id}`, { token: client.token, ...window });
    return gameOnTable();
  }

  async function gameOnTable() {
    await visitor.waitFor(() => document.querySelector("[data-target]") !== null);
    await visitor.waitFor(() => document.getAnimations().every(({ playState }) => playState !== "running"));
    return visitor.run(() => location.hash.split("/").at(-1));
  }

  async function fill(name, text) {
    await visitor.click(await visitor.find(`input[name=${name}]`));
    await visitor.run(() => document.activeElement.select());
    await visitor.type(text);
  }

  test("a new visitor wins a ranked game by drags and keys, verifies its replay and is on the board", async () => {
    await visit("");
    await visitor.press("Ranked Ball Sort");
    const id = await gameOnTable();
    for (const [index, { from, to }] of (await lineOf("ball-sort", id)).entries()) {
      server.clock.advance(700 + ((index * 7) % 11) * 150);
      if (index % 2 === 0) await visitor.drag(await visitor.target(from), await visitor.target(to));
      else await visitor.type(`${from + 1}${to + 1}`);
      await stored(id, index + 1);
    }
    await visitor.press("Replay", ".result");
    await visitor.sees("Your browser replayed every move");
    await visitor.open(`${server.url}/#/boards/ball-sort`);
    await visitor.find(".badge", "You");
    expect((await stateOf(id)).ending).toMatchObject({ outcome: "won" });
  });

  test("clicks take tiles to a tray at the side", async () => {
    const id = await sitDown("pick-and-match", {}, { width: 844, height: 390 });
    const [{ itemId }] = await lineOf("pick-and-match", id);
    await visitor.click(await visitor.target(itemId));
    await stored(id, 1);
    expect((await stateOf(id)).position.tray).toMatchObject([{ id: itemId }]);
  });

  test("a card is refused by one column, taken by another, undone, and the game resigned", async () => {
    const id = await sitDown("freecell", { level: { freecellDeal: 617 } });
    const jack = await visitor.run(() => document.querySelector("[data-card=JC]").getBoundingClientRect());
    const from = { x: jack.x + jack.width / 2, y: jack.y + 20 };
    await visitor.drag(from, await visitor.target("tableau 6"));
    await visitor.sees("That cannot go to column 7.");
    await visitor.drag(from, await visitor.target("tableau 7"));
    await stored(id, 1);
    await visitor.press("Undo");
    await visitor.press("Resign");
    await visitor.press("Resign", "dialog");
    await visitor.sees("You resigned");
    expect(await stateOf(id)).toMatchObject({ seq: 3, undos: 1 });
  });

  test.each(Object.entries(LONG_COLUMNS))(
    "%s shows its longest column on a phone on its side",
    async (game, long) => {
      await sitDown(game, long, { width: 844, height: 390 });
      expect(await visitor.run(cardsOutOfSight)).toEqual([]);
    },
  );

  test("a move made while reconnecting outlasts the page", async () => {
    const line = await startProxy(server.url);
    try {
      const id = await sitDown("klondike", {}, { url: line.url });
      line.dropUp = true;
      line.cut();
      await visitor.sees("Reconnecting");
      await visitor.click(await visitor.target("stock"));
      await visitor.find("[data-target=stock]", "the stock: 23 cards");
      await visitor.leave();
      expect((await stateOf(id)).seq).toBe(0);
      line.dropUp = false;
      line.cut();
      await visitor.open(`${line.url}/#/play/${id}`);
      await stored(id, 1);
    } finally {
      await line.close();
    }
  });

  test("a private match starts from its invitation, and shows its verdict", async () => {
    const hosted = await (await server.connect()).matches.create("ball-sort");
    await visit(`#/join/${hosted.info.code}`);
    await visitor.press("I am ready");
    await hosted.ready();
    await resign(await hosted.session());
    const id = await gameOnTable();
    await visitor.type("r");
    await visitor.press("Resign", "dialog");
    await visitor.find(".match-outcome h3", "A draw");
    expect((await stateOf(id)).ending).toMatchObject({ reason: "resigned" });
  });

  test("a guest claims a name, and the console lists it", async () => {
    const guest = await server.connect();
    await visit("#/account", { token: guest.token });
    await fill("name", engineName.toLowerCase());
    await fill("newPassword", `correct horse battery${ENTER}`);
    await visitor.press("I have saved it");
    const { player } = await server.connect({
      signIn: { name: engineName, password: "correct horse battery" },
    });
    expect(player.id).toBe(guest.player.id);
    await visitor.open(`${server.url}/admin#/players`);
    await fill("key", OPERATOR_KEY + ENTER);
    await visitor.sees(player.name);
  });
});
