import { randomBytes } from "node:crypto";
import { connect } from "fairdeal-client";
import type { Client, Session } from "fairdeal-client";
import type { CatalogueDocument } from "fairdeal-client/operator";
import { sql } from "kysely";
import type { Page } from "playwright-core";
import { game as golf } from "../../examples/golf/game.ts";
import { timeBudget } from "../../server/play/dealer/budget.ts";
import { recordOutcomes } from "../../server/play/results/outcomes.ts";
import { seededRandom } from "../../shared/contract/random.ts";
import { solver } from "../../shared/games/ball-sort/solver.ts";
import type { SessionAction } from "../../shared/session/session.ts";
import { inParallel } from "../in-parallel.ts";
import { act, storedDeal } from "../real-play/players.ts";
import { until } from "./deployment.ts";
import type { Deployment } from "./deployment.ts";
import { ensure } from "./stopwatch.ts";
import { copyResult, crowdId, loadWorld } from "./world.ts";

export const GAME = "ball-sort";
export const PACK = "world";
export const SEGMENT = "de";
export const OWN_GAME: string = new URL("../../examples/golf/game.ts", import.meta.url).pathname;
/** New in every run, and the same for both sizes, whose packs thus begin alike. */
const SEED = randomBytes(32).toString("hex");
/** A game of ten moves or more would be held for its pace. */
const UNHELD_MOVES = 8;
const SERVER = {
  FAIRDEAL_POOL_SIZE: "1",
  FAIRDEAL_OWN_GAMES: OWN_GAME,
};

export const USUAL = {
  levels: 100,
  files: 10,
  players: 2000,
  holds: 100,
  grants: 50,
  keys: 5,
  actions: 100,
  games: 10,
  messages: 100,
};
export type Sizes = Record<keyof typeof USUAL, number>;

/** A studio's server, with a pack that is dealt afresh for every run, and one player's ways of reaching it. */
export class Scene {
  readonly deployment: Deployment;
  readonly sizes: Sizes;
  readonly #levels: unknown[];
  readonly #page: Page | null;
  /** The same player, with sockets, without them, and with a device's storage. */
  client!: Client;
  socketless!: Client;
  device!: Client;
  /** It wins the pack's first level, which is too short to be held for its pace. */
  line: readonly SessionAction[] = [];
  firstLevelId = "";
  namedKey = "";

  constructor(deployment: Deployment, sizes: Sizes, page: Page | null) {
    this.deployment = deployment;
    this.sizes = sizes;
    this.#page = page;
    const { game } = solver;
    const { config } = game.presets.classic!;
    const random = seededRandom(SEED);
    this.#levels = [];
    while (this.#levels.length < sizes.levels) {
      const deal = game.deal(this.#levels.length === 0 ? { ...config, colorCount: 2 } : config, random);
      if (solver.solve(deal, timeBudget(1000)).verdict === "winnable")
        this.#levels.push(game.level.fromPosition!(deal, "Level"));
    }
  }

  /** Each has a title of its own, so it is a change to publish. */
  document(): CatalogueDocument {
    const pack = {
      title: randomBytes(4).toString("hex"),
      levels: this.#levels,
      offline: true,
      boosters: { extraTube: 5 },
    };
    return { games: { [GAME]: { packs: { [PACK]: pack } }, klondike: {}, golf: {} } };
  }

  /** As the operator under `/v1/admin`, and otherwise as the player. */
  async http<Reply>(
    method: string,
    path: string,
    body?: unknown,
    key = this.deployment.operatorKey,
  ): Promise<Reply> {
    const headers = { Authorization: `Bearer ${path.startsWith("/admin") ? key : this.client.token}` };
    const reply = await fetch(`${this.deployment.server.url}/v1${path}`, {
      method,
      headers,
      body: body ? JSON.stringify(body) : null,
    });
    ensure(reply.ok, `${path} to answer, and not with ${reply.ok || (await reply.text())}`);
    return (await reply.json()) as Reply;
  }

  /** Loads a page of the site or the console, until it shows something. */
  async visit(path: string, selector: string): Promise<Page> {
    const page = this.#page!;
    await page.goto(`${this.deployment.server.url}/${path}`);
    await page.locator(selector).first().waitFor();
    return page;
  }

  /** An open page would keep itself up to date behind the next timing. */
  async leavePage(): Promise<void> {
    await this.#page?.goto("about:blank");
  }

  /** Plays some actions, by default the solver's first few, and resigns unless they end the game. Gives its id. */
  async play(opening: Promise<unknown>, actions?: readonly SessionAction[]): Promise<string> {
    const session = (await opening) as Session;
    for (const action of actions ?? (await this.#lineOf(session.id)).slice(0, UNHELD_MOVES))
      await act(session, action);
    if (session.result === null) await act(session, { type: "resign" });
    ensure((await session.finished).status === "accepted", "a result that counts");
    return session.id;
  }

  async open(): Promise<void> {
    const { deployment } = this;
    await deployment.start(SERVER);
    const { url } = deployment.server;
    this.client = await connect(url, { token: this.client?.token, games: [golf] });
    const { token } = this.client;
    const items = new Map<string, string>();
    const storage = {
      getItem: (key: string) => items.get(key) ?? null,
      setItem: (key: string, value: string) => void items.set(key, value),
      removeItem: (key: string) => void items.delete(key),
    };
    this.socketless = await connect(url, { token, sockets: null, games: [golf] });
    this.device = await connect(url, { token, storage });
    await this.#page?.addInitScript(`if (origin === "${url}") {
      localStorage.setItem("fairdeal.token:/", "${token}");
      sessionStorage.setItem("fairdeal.operator-key:/", "${deployment.operatorKey}"); }`);
    await deployment.server.settle();
  }

  async close(): Promise<void> {
    for (const client of [this.client, this.socketless, this.device]) await client?.close();
    await this.deployment.stop();
  }

  /** Once the pack is published: gives the server its simulated players, and starts it again. */
  async populate(): Promise<void> {
    const { deployment, sizes, client } = this;
    const { operator } = deployment;
    const { id } = client.player;
    await operator.setSegment(id, SEGMENT);
    const level = await this.play(client.play(GAME, { mode: "campaign", pack: PACK }));
    this.line = await this.#lineOf(level);
    this.firstLevelId = (await client.sessionInfo(level)).levelId!;
    const ranked = await this.play(client.play(GAME, { mode: "ranked" }));
    await client.leagues.get("weekly");
    await inParallel(sizes.grants, 8, (n) =>
      operator.grant(id, { key: `order-${n}`, booster: "extraTube", count: 1 }),
    );
    for (let n = 0; n < sizes.keys; n++)
      this.namedKey = (await operator.keys.create({ name: `key-${n}`, roles: ["feed"] })).key;
    await this.close();
    await this.#load(id, level, ranked);
    await this.open();
    await deployment.operator.recomputeBoards();
    await until("the analytics", async () => !(await deployment.operator.analytics.days()).catchingUp);
  }

  async #lineOf(sessionId: string): Promise<readonly SessionAction[]> {
    const solution = solver.solve(
      (await storedDeal(this.deployment.store.db, solver, sessionId)) as never,
      timeBudget(10_000),
    );
    return solution.verdict === "winnable" ? solution.actions : [];
  }

  /** Each has a segment, a seat in the league, a win of the first level and an outcome. The player has won half the pack. */
  async #load(playerId: string, level: string, ranked: string): Promise<void> {
    const { store } = this.deployment;
    const { db } = store;
    const { players, holds, levels } = this.sizes;
    const crowd = Array.from({ length: players }, (_, n) => ({
      playerId: crowdId(n),
      sessionId: crowdId(-n - 1),
      score: n,
      at: Date.now(),
    }));
    // The world numbers the ledger afresh.
    await sql`delete from ledger`.execute(db);
    await sql`delete from examined`.execute(db);
    await loadWorld(store, { players, history: 10 }, ranked);
    await copyResult(
      db,
      await db.selectFrom("sessions").selectAll().where("id", "=", level).executeTakeFirstOrThrow(),
      "campaign",
      crowd,
    );
    const others = sql`(select id, 2 + row_number() over () / 30 as cohort from players where id <> ${playerId}) as other`;
    const held = sql`from sessions where id = player_id order by id limit ${holds}`;
    for (const statement of [
      sql`insert into player_segments (player_id, number, segment, since, stated_second) select id, 1, ${SEGMENT}, 0, 0 from ${others}`,
      sql`insert into level_progress (player_id, game, pack, level_id, stars, score, board_stars, board_at)
        select id, game, pack, level_id, stars, score, board_stars, board_at from ${others}, level_progress`,
      sql`insert into level_progress (player_id, game, pack, level_id, stars, score, board_stars, board_at)
        select ${playerId}, game, pack, level_id, 3, 1, 0, 0 from pack_levels where number between 2 and ${levels / 2}`,
      sql`insert into league_cohorts (league, starts_at, number, tier, vacancies)
        select distinct league, starts_at, cohort, 0, 0 from ${others}, league_periods`,
      sql`update league_members set cohort = 2`,
      sql`insert into league_members (league, starts_at, player_id, tier, cohort, joined_at, points)
        select league, starts_at, id, 0, cohort, starts_at, cohort from ${others}, league_periods`,
      sql`update sessions set status = 'held' where id in (select id ${held})`,
      sql`insert into findings (player_id, kind, subject, reason, session_ids, found_at)
        select id, 'unlikely_play', id, 'Simulated.', '["' || id || '"]', finished_at ${held}`,
      sql`insert into reviews (player_id, place, opened_at, stake) select player_id, id, found_at, id % 100 from findings where player_id <> ${playerId}`,
    ])
      await statement.execute(db);
    const value = { game: GAME, pack: PACK };
    await store.transaction((tx) =>
      recordOutcomes(
        tx,
        crowd.map((each) => ({ kind: "pack", subject: `${GAME}/${PACK}`, playerId: each.playerId, value })),
        Date.now(),
      ),
    );
  }
}
