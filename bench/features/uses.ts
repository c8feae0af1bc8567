import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Client, GameName } from "fairdeal-client";
import { Operator } from "fairdeal-client/operator";
import type { Download } from "../../shared/protocol/offline.ts";
import type { Admission } from "../../shared/protocol/sessions.ts";
import { until } from "./deployment.ts";
import { GAME, OWN_GAME, PACK, SEGMENT } from "./scene.ts";
import type { Scene, Sizes } from "./scene.ts";
import { ensure } from "./stopwatch.ts";

/** `room` is the SDK over a socket, `SDK` is the SDK over HTTP, and `HTTP` is bare requests. */
export type Interface = "room" | "SDK" | "HTTP" | "command" | "browser";
type Call = (sample: number) => Promise<unknown>;

/** A feature, the size that it may depend on, how it is called through each interface, and whether it is timed only once. */
export type Use = readonly [
  feature: string,
  size: keyof Sizes,
  calls: Partial<Record<Interface, Call | false>>,
  samples?: "once",
];

const ROW = "tbody tr";
const PACK_ROUTE = `/games/${GAME}/packs/${PACK}`;
const CAMPAIGN = { mode: "campaign", pack: PACK, level: 1 } as const;
const DRAW = { type: "draw" };
const EXTRA_TUBE = { type: "booster", booster: "extraTube" };
const name = (): string => randomBytes(16).toString("hex");

/** On a server with no players yet. */
export function authoring(scene: Scene): Use[] {
  const { deployment, sizes } = scene;
  const { catalogue } = deployment.operator;
  const run = deployment.command.bind(deployment);
  const folder = (game: string): string => join(deployment.folder, game);
  const generate =
    (game: string, ...flags: string[]) =>
    () =>
      run("generate", game, folder(game), "--count", `${sizes.files}`, ...flags);
  function file(): string {
    writeFileSync(folder("catalogue.json"), JSON.stringify(scene.document()));
    return folder("catalogue.json");
  }
  async function publishInConsole(): Promise<void> {
    const page = await scene.visit("admin#/catalogue", ".chooser");
    await page.locator("input[type=file]:not([webkitdirectory])").setInputFiles(file());
    await page.getByRole("button", { name: "Publish" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Publish" }).click();
    await page.getByText(/^Published revision/).waitFor();
  }
  return [
    ["Generate a pack", "files", { command: generate(GAME) }],
    ["Measure a pack", "files", { command: () => run("check", folder(GAME)) }],
    ["Generate a pack of an own game", "files", { command: generate("golf", "--own-games", OWN_GAME) }],
    ["Publish a new pack", "levels", { SDK: () => catalogue.publish(scene.document()) }, "once"],
    [
      "Publish a change to it",
      "levels",
      {
        SDK: () => catalogue.publish(scene.document()),
        HTTP: () => scene.http("PUT", "/admin/catalogue", scene.document()),
        command: () => run("catalogue", file(), "--own-games", OWN_GAME),
        browser: publishInConsole,
      },
    ],
    [
      "Roll back",
      "levels",
      {
        SDK: (sample) => catalogue.rollBack(1 + sample),
        HTTP: (sample) => scene.http("POST", "/admin/catalogue/rollback", { revision: 1 + sample }),
        command: () => run("catalogue", "--rollback", "1"),
      },
    ],
    [
      "Read a pack's curve",
      "levels",
      {
        SDK: () => catalogue.curve(GAME, PACK),
        browser: () => scene.visit(`admin#/catalogue/${GAME}/${PACK}`, ".curve svg"),
      },
    ],
  ];
}

export function playing(scene: Scene): Use[] {
  const { deployment, sizes, client, socketless, device, line } = scene;
  const { id: playerId } = client.player;
  const board = (query: Record<string, string | number>, path: string): Use[2] => ({
    SDK: async () => {
      const { total } = await client.leaderboard(GAME, { ...query, around: playerId });
      ensure(total > sizes.players / 2, `a full board, and not one of ${total}`);
    },
    HTTP: () =>
      scene.http("GET", `/leaderboards/${GAME}?${new URLSearchParams({ ...query, around: playerId })}`),
    browser: () => scene.visit(`#/boards/${GAME}${path}`, ROW),
  });
  const eitherWay = (call: (through: Client) => Promise<unknown>): Use[2] => ({
    room: () => call(client),
    SDK: () => call(socketless),
  });
  async function playInOneBatch(start: object, actions: readonly object[]): Promise<void> {
    const holder = name();
    const { session } = await scene.http<Admission>("POST", "/sessions", {
      ...start,
      holder,
      transport: "http",
    });
    const reply = await scene.http<{ result: unknown }>("POST", `/sessions/${session.id}/actions`, {
      seq: 1,
      holder,
      actions,
    });
    ensure(Boolean(reply.result), "the game to end");
  }
  async function upload(): Promise<void> {
    const { ticket } = (await scene.http<Download>("GET", `${PACK_ROUTE}/download`)).levels[0]!;
    for (let n = 0; n < sizes.games; n++)
      await scene.http("POST", "/offline-games", { id: name(), playerId, ticket, actions: line });
  }
  async function downloadOnSite(): Promise<void> {
    const page = await scene.visit(`#/games/${GAME}/${PACK}`, ".level-map");
    await page.getByRole("button", { name: /^Download/ }).click();
    await page.getByRole("button", { name: /^Remove/ }).waitFor();
  }
  const draws = Array.from({ length: sizes.actions - 1 }, () => DRAW);
  return [
    [
      "Read campaign progress",
      "levels",
      {
        SDK: () => client.campaigns.progress(GAME, PACK),
        HTTP: () => scene.http("GET", `${PACK_ROUTE}/progress`),
        browser: () => scene.visit(`#/games/${GAME}/${PACK}`, ".level-map"),
      },
    ],
    [
      "Start and win a level",
      "levels",
      {
        ...eitherWay((through) => scene.play(through.play(GAME, CAMPAIGN), line)),
        HTTP: () => playInOneBatch({ game: GAME, ...CAMPAIGN }, line),
      },
    ],
    [
      "Read a level's board",
      "players",
      board({ pack: PACK, level: 1 }, `/${PACK}?level=${scene.firstLevelId}`),
    ],
    ["Read a segment's board", "players", board({ segment: SEGMENT }, `?segment=${SEGMENT}`)],
    [
      "Read a league",
      "players",
      {
        SDK: async () =>
          ensure((await client.leagues.get("weekly")).cohort!.entries.length > 20, "a full cohort"),
        HTTP: () => scene.http("GET", "/leagues/weekly"),
        browser: () => scene.visit("#/league/weekly", ROW),
      },
    ],
    [
      "Play a short ranked game, for a league and a segment",
      "players",
      eitherWay((through) => scene.play(through.play(GAME, { mode: "ranked" }))),
    ],
    [
      "Grant a booster",
      "grants",
      {
        SDK: () => deployment.operator.grant(playerId, { key: name(), booster: "extraTube", count: 1 }),
        HTTP: () =>
          scene.http("POST", `/admin/players/${playerId}/grants`, {
            key: name(),
            booster: "extraTube",
            count: 1,
          }),
      },
    ],
    [
      "Start, spend a booster and resign",
      "grants",
      eitherWay((through) => scene.play(through.play(GAME, CAMPAIGN), [EXTRA_TUBE])),
    ],
    [
      "Start an own game, draw and resign",
      "players",
      eitherWay((through) => scene.play(through.play("golf" as GameName), [DRAW])),
    ],
    [
      "Play over plain HTTP",
      "actions",
      {
        SDK: () => scene.play(socketless.play("klondike"), draws),
        HTTP: () => playInOneBatch({ game: "klondike" }, [...draws, { type: "resign" }]),
      },
      "once",
    ],
    [
      "Download a pack",
      "levels",
      { SDK: () => device.offline.download(GAME, PACK), browser: downloadOnSite },
      "once",
    ],
    [
      "Win a level offline and upload it",
      "levels",
      {
        SDK: () => scene.play(device.offline.play(GAME, CAMPAIGN), line).then(() => device.offline.upload()),
      },
    ],
    ["Upload offline games", "games", { HTTP: upload }, "once"],
  ];
}

export function operating(scene: Scene): Use[] {
  const { deployment, sizes } = scene;
  const { operator } = deployment;
  const run = deployment.command.bind(deployment);
  const backup = join(deployment.folder, "backup");
  const onSqlite = !process.env.TEST_DATABASE_URL;
  async function deliver(): Promise<void> {
    let received = 0;
    await using receiver = createServer((_request, response) => void response.end(String(++received)));
    await once(receiver.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
    const { id } = await operator.webhooks.create({ url, cursor: "0" });
    await until("the messages", async () => received >= sizes.messages);
    await operator.webhooks.delete(id);
  }
  async function readOutcomes(): Promise<void> {
    let count = 0;
    for await (const { outcomes = [], more } of operator.followResults({ include: ["pack", "campaign"] })) {
      count += outcomes.length;
      if (!more || count >= sizes.players) break;
    }
    ensure(count >= sizes.players, "an outcome for each player");
  }
  async function openReview(): Promise<void> {
    const page = await scene.visit("admin#/reviews", ROW);
    await page.getByRole("link", { name: "Review", exact: true }).first().click();
    await page
      .getByRole("button", { name: /^Release/ })
      .first()
      .waitFor();
  }
  const release = async (): Promise<unknown> =>
    operator.releaseResult((await operator.reviews({ limit: 1 })).reviews[0]!.held[0]!.results[0]!.sessionId);
  return [
    [
      "Read the analytics of presets",
      "players",
      {
        SDK: () => operator.analytics.presets(),
        HTTP: () => scene.http("GET", "/admin/analytics/presets"),
      },
    ],
    [
      "Read the analytics of a pack",
      "levels",
      {
        SDK: () => operator.analytics.pack(GAME, PACK),
        HTTP: () => scene.http("GET", `/admin/analytics${PACK_ROUTE}`),
        browser: () => scene.visit("admin#/analytics", "th:has-text('Level')"),
      },
    ],
    [
      "Read a page of the feed with a named key",
      "keys",
      {
        SDK: () => new Operator(deployment.server.url, scene.namedKey).results(),
        HTTP: () => scene.http("GET", "/admin/results", undefined, scene.namedKey),
      },
    ],
    ["Read the whole feed, with outcomes", "players", { SDK: readOutcomes }, "once"],
    ["Add a webhook, and get its backlog", "messages", { HTTP: deliver }, "once"],
    [
      "List the named keys",
      "keys",
      {
        SDK: () => operator.keys.list(),
        command: () => run("operator-keys", "list"),
        browser: () => scene.visit("admin#/keys", ROW),
      },
    ],
    [
      "Read the review queue",
      "holds",
      { SDK: () => operator.reviews(), HTTP: () => scene.http("GET", "/admin/reviews") },
    ],
    ["Open a review from the queue", "holds", { browser: openReview }],
    ["Release a held result", "holds", { SDK: release }],
    ["Back up", "players", { command: onSqlite && (() => run("backup", backup)) }],
    [
      "Restore",
      "players",
      { command: onSqlite && (() => run("restore", backup, "--data", `${backup}-restored`)) },
    ],
  ];
}
