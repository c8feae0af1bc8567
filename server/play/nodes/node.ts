import { isShared } from "../../platform/database/dialect.ts";
import type { Db } from "../../platform/database/store.ts";
import { upkeep, urgentWork } from "../../platform/pacing/pace.ts";
import { rulesKey } from "../catalogue/catalogue.ts";
import type { RulesName } from "../catalogue/catalogue.ts";
import type { GameCore } from "../core.ts";
import type { Journal } from "../journal/journal.ts";
import { sortOutJournal } from "../journal/stored-log.ts";
import { GameClock } from "../sessions/game-clock.ts";
import { adoptSessions, markUnhosted } from "../sessions/writes.ts";
import { DEAD_AFTER_MS, register, registerAgain, FENCED, isDead, signOfLife } from "./membership.ts";

const HEARTBEAT_MS = 1000;
/** Longer than other nodes wait, because giving up drops every connection, which a node that is merely busy cannot afford. */
const GIVE_UP_AFTER_MS = 5000;
/** Bounds the journal that a takeover must search, at the cost of a row per active session each time. */
const SORT_OUT_EVERY_MS = 20_000;
const OUTAGE_TOPIC = "outage";

/** This process as the others see it: its heartbeat and its journal, and its recovery of the dead. */
export class Node {
  readonly gameClock: GameClock;
  readonly #core: GameCore;
  readonly #recoveries = new Map<string, Promise<void>>();
  #journal: Journal;
  /** On the process's own clock, which measures a real stall whatever time the server is told it is. */
  #lastBeatAt = performance.now();
  #beating: Promise<void> | undefined;
  #leaving = false;
  #lastOutageAt = -Infinity;

  private constructor(core: GameCore, gameClock: GameClock, journal: Journal) {
    this.gameClock = gameClock;
    this.#core = core;
    this.#journal = journal;
  }

  static async join(core: GameCore): Promise<Node> {
    const gameClock = await GameClock.start(core);
    const node = new Node(core, gameClock, await register(core, gameClock));
    await core.realtime.presence.subscribe(OUTAGE_TOPIC, () => (node.#lastOutageAt = core.clock.now()));
    await node.#recoverTheDead();
    core.jobs.add({ name: "heartbeat", everyMs: HEARTBEAT_MS, shared: false, run: () => node.#beat() });
    core.jobs.add({ name: "journal", everyMs: SORT_OUT_EVERY_MS, shared: false, run: () => node.#sortOut() });
    if (isShared(core.store.db)) {
      core.jobs.add({
        name: "recovery",
        everyMs: HEARTBEAT_MS,
        shared: true,
        run: () => node.awake().then(() => node.#recoverTheDead()),
      });
    }
    return node;
  }

  get leaving(): boolean {
    return this.#leaving;
  }

  /** Whether any node has been out of service since a time, so that a player's absence may not be their fault. */
  hadOutageSince(time: number): boolean {
    return this.#lastOutageAt > time;
  }

  get journal(): Journal {
    return this.#journal;
  }

  /** Resolves once any outage of this node has been refunded, so that no deadline is judged before that. */
  async awake(): Promise<void> {
    if (this.#inDoubt()) await this.#beat();
    // That may have been a beat which was already under way when the outage began.
    if (this.#inDoubt()) await this.#beat();
    await Promise.all(this.#recoveries.values());
  }

  #inDoubt(): boolean {
    return this.#journal.fenced || performance.now() - this.#lastBeatAt > DEAD_AFTER_MS;
  }

  /** Recovers another node's sessions if it has stopped or fallen silent. */
  async recoverIfDead(id: string): Promise<void> {
    if (id !== this.#journal.node && (await this.#deadNodes(id)).length > 0) await this.#recover(id);
  }

  /** Whether a running node has rules that this one lacks, as during an upgrade. */
  async anotherHas(db: Db, rules: RulesName): Promise<boolean> {
    const living = await db
      .selectFrom("nodes")
      .select("rules")
      .where((eb) => eb.not(isDead(this.#core)))
      .execute();
    return living.some((node) => node.rules.split(" ").includes(rulesKey(rules)));
  }

  /** Stores what is pending and hands the sessions to whichever node is next. */
  async leave(): Promise<void> {
    this.#leaving = true;
    await this.#beating?.catch(() => {});
    await Promise.allSettled(this.#recoveries.values());
    const journal = this.#journal;
    await journal.flush();
    if (journal.fenced) return;
    await journal.connection
      .updateTable("nodes")
      .set({ epoch: FENCED, ...signOfLife(this.#core, this.gameClock) })
      .where("id", "=", journal.node)
      .where("epoch", "<>", FENCED)
      .execute()
      .finally(() => journal.fence());
  }

  #beat(): Promise<void> {
    return (this.#beating ??= this.#beatOnce().finally(() => (this.#beating = undefined)));
  }

  async #beatOnce(): Promise<void> {
    if (this.#leaving) return;
    const journal = this.#journal;
    const startedAt = performance.now();
    if (!journal.fenced && startedAt - this.#lastBeatAt < GIVE_UP_AFTER_MS) {
      const row = await journal.connection
        .updateTable("nodes")
        .set(signOfLife(this.#core, this.gameClock))
        .where("id", "=", journal.node)
        .where("epoch", "<>", FENCED)
        .returning("epoch")
        .executeTakeFirst();
      if (row !== undefined) {
        this.#lastBeatAt = startedAt;
        if (row.epoch !== journal.epoch) await journal.learnOfTakeovers();
        return;
      }
    }
    journal.fence();
    await this.gameClock.catchUp(this.#core);
    this.#journal = await registerAgain(this.#core, this.gameClock, journal);
    this.#lastBeatAt = performance.now();
    this.#lastOutageAt = this.#core.clock.now();
    this.#core.log.warn("this node was out of service; its sessions reconnect, with later deadlines");
    // Not awaited, or a long recovery would cost the next heartbeats. If it fails, the next claim repeats it.
    Promise.all([this.#recover(journal.node), this.#recoverTheDead()]).catch((err: unknown) =>
      this.#core.log.warn({ err }, "could not recover"),
    );
  }

  async #recoverTheDead(): Promise<void> {
    if (this.#leaving) return;
    await Promise.all((await this.#deadNodes()).map(({ id }) => this.#recover(id)));
  }

  #deadNodes(id?: string): Promise<{ id: string }[]> {
    return this.#core.store.db
      .selectFrom("nodes")
      .select("id")
      .where("id", "<>", this.#journal.node)
      .$if(id !== undefined, (query) => query.where("id", "=", id!))
      .where(isDead(this.#core))
      .execute();
  }

  #recover(id: string): Promise<void> {
    const recovery = this.#recoveries.get(id) ?? this.#adopt(id).finally(() => this.#recoveries.delete(id));
    this.#recoveries.set(id, recovery);
    return recovery;
  }

  /** Each step is safe to repeat, so any number of nodes may do this at once, or die doing it. */
  async #adopt(id: string): Promise<void> {
    const { store, log } = this.#core;
    const { db } = store;
    const dead = await db
      .updateTable("nodes")
      .set({ epoch: FENCED })
      .where("id", "=", id)
      .returning(["heartbeat", "skew_ms"])
      .executeTakeFirst();
    if (dead === undefined) return;
    this.#core.realtime.presence.publish(OUTAGE_TOPIC, id);
    await sortOutJournal(store, id, urgentWork);

    const now = this.gameClock.now();
    const outageMs = now - (dead.heartbeat - dead.skew_ms);
    const sessions = await adoptSessions(db, { from: id, to: this.#journal.node, now, outageMs });
    await db.deleteFrom("nodes").where("id", "=", id).execute();
    if (sessions > 0) log.info({ sessions, outageMs }, "recovered a stopped node's sessions");
  }

  /** Empties the journal, after which the sessions that have left memory need no takeover. */
  async #sortOut(): Promise<void> {
    const { store } = this.#core;
    const journal = this.#journal;
    // Recovery needs to see which sessions were being played.
    if (journal.fenced) return;
    const released = await journal.takeReleased();
    await sortOutJournal(store, journal.node, upkeep);
    await markUnhosted(store.db, released);
    await store.db
      .deleteFrom("takeovers")
      .where("node", "=", journal.node)
      .where("epoch", "<=", journal.epoch)
      .execute();
  }
}
