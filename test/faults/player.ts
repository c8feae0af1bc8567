import { setTimeout as sleep } from "node:timers/promises";
import { FairdealError } from "fairdeal-client";
import type { Client, Session } from "fairdeal-client";
import { timeBudget } from "../../server/play/dealer/budget.ts";
import type { Random } from "../../shared/contract/random.ts";
import { withoutSecret } from "../../shared/contract/rules.ts";
import { solver } from "../../shared/games/ball-sort/solver.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { operatorOf } from "../boosters/shop.ts";
import { tiny } from "../campaigns/world.ts";
import type { Deployment } from "../cluster/cluster.ts";
import { flatBoard } from "../harness/levels.ts";
import type { Witness } from "./witness.ts";

/** Its deals cost least, and its view is enough to solve it. */
export const USUAL_GAME = "ball-sort";
export const BOOSTERS = {
  "ball-sort": { extraTube: 3, extraTime: 3 },
  "pick-and-match": { shuffle: 2, returnTiles: 2, extraSlot: 2, revive: 1 },
  klondike: { reveal: 5 },
};
const LEVELS = [1, 2, 3];
export const PACKS = { [USUAL_GAME]: { first: { unlock: "all", levels: LEVELS.map(tiny) } } };
const RESIGN = { type: "resign" };

export interface World {
  readonly deployment: Deployment;
  readonly witness: Witness;
  readonly tournament: string;
  /** Fires when everyone should finish the game that they are in. */
  readonly closing: AbortSignal;
}

/** A simulated player, who plays one game after another in every mode and uses only the SDK. */
export class Player {
  activity = "";
  readonly #world: World;
  readonly #random: Random;
  #client: Client;
  #otherDevice: Client;
  #friend: Client;

  constructor(world: World, random: Random) {
    this.#world = world;
    this.#random = random;
  }

  async signIn() {
    const { deployment } = this.#world;
    this.#client = await deployment.connect();
    this.#otherDevice = await deployment.connect(undefined, { token: this.#client.token });
    this.#friend = await deployment.connect();
  }

  async play() {
    const { closing, witness } = this.#world;
    const modes = [
      "practice",
      "ranked",
      "daily",
      "duel",
      "duel",
      "async-duel",
      "tournament",
      "campaign",
    ] as const;
    const games = [
      ...modes.map((mode) => () => this.#start(mode)),
      () => this.#privateMatch(),
      () => this.#walkAway(),
      () => this.#spree(),
      () => this.#spree(),
    ];
    while (!closing.aborted) {
      await sleep(this.#random.int(1000));
      await this.#pick(games)().catch(async (error) => {
        witness.met(error);
        await this.resignAll().catch((again) => witness.met(again));
      });
    }
  }

  /** Also the sessions whose start this player never heard of. One with a short clock is left to run out. */
  async resignAll() {
    for (const client of [this.#client, this.#friend]) {
      for (const { id, mode, deadline } of (await client.account.openSessions()).sessions) {
        if (mode !== "practice" || deadline === null) await this.#finish(await client.resume(id));
      }
    }
  }

  #pick<Item>(items: readonly Item[]) {
    return items[this.#random.int(items.length)];
  }

  async #start(mode) {
    const { tournament, closing } = this.#world;
    this.activity = `starting in mode ${mode}`;
    const anyGame = mode === "practice" || (mode === "ranked" && this.#random.int(4) === 0);
    const game = anyGame ? this.#pick(BUILT_IN_GAMES).name : USUAL_GAME;
    const contest = { tournament: { tournament }, campaign: { pack: "first", level: this.#pick(LEVELS) } };
    const options = { mode, signal: closing, ...contest[mode] };
    const session = await this.#client.play(game, options);
    await this.#buyFor(session);
    if (this.#random.int(3) > 0) return this.#playOut(session);

    // The first device does not stop, so for a moment the session has two would-be writers.
    await this.#act(session, 3, "wander");
    const first = this.#act(session, Infinity, "wander");
    const second = await this.#otherDevice
      .resume(session.id)
      .finally(() => sleep(1000).then(() => session.close()));
    await Promise.all([first, this.#playOut(second)]);
  }

  /** Fewer than the game allows, so that they run out. Each grant is sent twice at once, as by a shop that retries. */
  async #buyFor({ id, info }: Session) {
    const { deployment, witness } = this.#world;
    for (const booster of Object.keys(info.boosters)) {
      const grant = { key: `${id} ${booster}`, booster, count: 1 + this.#random.int(2) };
      const send = () =>
        operatorOf(deployment)
          .grant(this.#client.player.id, grant)
          .then(
            () => witness.granted.add(grant.key),
            (error) => witness.met(error),
          );
      await Promise.all([send(), send()]);
    }
  }

  /** Two games at once, on two devices, that draw on one balance. */
  async #spree() {
    const game = this.#pick(Object.keys(BOOSTERS));
    this.activity = `starting two games of ${game}`;
    const sessions = [await this.#client.play(game), await this.#otherDevice.play(game)];
    await this.#buyFor(sessions[0]);
    await Promise.all(
      sessions.map((session) => this.#act(session, 10, "wander").then(() => this.#finish(session))),
    );
  }

  async #privateMatch() {
    const signal = this.#world.closing;
    this.activity = "starting a private match";
    const opened = await this.#client.matches.create(USUAL_GAME);
    const matches = [opened];
    try {
      matches.push(await this.#friend.matches.join(opened.info.code));
      // A countdown that an outage interrupts falls back to the lobby.
      for (const match of matches) match.on("lobby", () => match.me?.ready || match.ready().catch(() => {}));
      await Promise.all(matches.map((match) => match.ready()));
      const games = await Promise.allSettled(
        matches.map(async (match) => this.#playOut(await match.session({ signal }))),
      );
      for (const game of games) if (game.status === "rejected") throw game.reason;
    } finally {
      await Promise.allSettled(matches.map((match) => match.leave().finally(() => match.close())));
    }
  }

  async #walkAway() {
    const session = await this.#client.play("pick-and-match", { level: flatBoard({ levelTime: 5 }) });
    await this.#act(session, 3, "wander");
    session.close();
  }

  async #playOut(session: Session) {
    if (session.info.game === USUAL_GAME && this.#random.int(3) > 0)
      await this.#act(session, Infinity, "win");
    else await this.#act(session, 5 + this.#random.int(15), "wander");
    await this.#finish(session);
  }

  async #act(session: Session, count: number, aim: "win" | "wander") {
    this.activity = `acting in ${session.id}`;
    const solution = aim === "win" ? solver.solve(withoutSecret(session.view), timeBudget(1000)) : null;
    const line = solution?.verdict === "winnable" ? [...solution.actions] : [];
    for (let done = 0; done < count && !session.result && !session.error; done++) {
      await sleep(150 + this.#random.int(400));
      const boosters = aim === "wander" ? session.legalBoosters() : [];
      const legal = boosters.length > 0 && this.#random.int(2) === 0 ? boosters : session.legalActions();
      if (legal.length === 0 || (aim === "win" && line.length === 0)) return;
      await this.#world.witness.act(session, line.shift() ?? this.#pick(legal));
    }
  }

  async #finish(session: Session) {
    const { witness } = this.#world;
    this.activity = `finishing ${session.id}`;
    try {
      await witness.act(session, RESIGN);
      witness.sawResult(session, await session.finished);
    } catch (error) {
      if (!(error instanceof FairdealError)) throw error;
      witness.met(error);
    } finally {
      session.close();
    }
  }
}
