import { sql } from "kysely";
import type { Core } from "../core.ts";
import { randomId } from "../ids.ts";
import { Journal } from "./journal.ts";
import { sortOutJournal } from "./stored-log.ts";

const HEARTBEAT_MS = 1000;
/** After this silence, other nodes take a node's sessions and refund the outage. */
const DEAD_AFTER_MS = 2500;
/** Longer, because giving up drops every connection, which a node that is merely busy cannot afford. */
const GIVE_UP_AFTER_MS = 5000;
/** The most that outages may add to one session's clock. */
export const MAX_REFUND_MS = 5 * 60_000;
/** Bounds the journal that a takeover must search, at the cost of a row per active session each time. */
const SORT_OUT_EVERY_MS = 20_000;
const RELEASES_PER_BATCH = 100;
const FENCED = -1;

/** This process as the others see it: its heartbeat and its journal, and its recovery of the dead. */
export class Node {
  readonly #core: Core;
  readonly #recoveries = new Map<string, Promise<void>>();
  #journal!: Journal;
  /** On the process's own clock, which measures a real stall whatever time the server is told it is. */
  #lastBeatAt = 0;
  #beating: Promise<void> | undefined;
  #leaving = false;

  private constructor(core: Core) {
    this.#core = core;
  }

  static async join(core: Core): Promise<Node> {
    const node = new Node(core);
    await node.#register();
    await node.#recoverTheDead();
    core.jobs.add({ name: "heartbeat", everyMs: HEARTBEAT_MS, shared: false, run: () => node.#beat() });
    core.jobs.add({ name: "journal", everyMs: SORT_OUT_EVERY_MS, shared: false, run: () => node.#sortOut() });
    if (core.store.dialect === "postgres") {
      core.jobs.add({
        name: "recovery",
        everyMs: HEARTBEAT_MS,
        shared: true,
        run: () => node.#recoverTheDead(),
      });
    }
    return node;
  }

  get leaving(): boolean {
    return this.#leaving;
  }

  get journal(): Journal {
    return this.#journal;
  }

  /** Resolves once any outage of this node has been refunded, so that no deadline is judged before that. */
  async awake(): Promise<void> {
    if (performance.now() - this.#lastBeatAt > DEAD_AFTER_MS) await this.#beat();
    await Promise.all(this.#recoveries.values());
  }

  /** Recovers another node's sessions if it has fallen silent. Gives whether it had. */
  async recoverIfDead(id: string): Promise<boolean> {
    if (id === this.#journal.node) return false;
    const dead = await this.#deadNodes(id);
    if (dead.length > 0) await this.#recover(id);
    return dead.length > 0;
  }

  /** Stores what is pending and hands the sessions to whichever node is next. */
  async leave(): Promise<void> {
    this.#leaving = true;
    await this.#beating?.catch(() => {});
    const journal = this.#journal;
    await journal.flush();
    await this.#core.store.db
      .updateTable("nodes")
      .set({ epoch: FENCED, heartbeat: this.#core.clock.now() })
      .where("id", "=", journal.node)
      .where("epoch", "<>", FENCED)
      .execute()
      .finally(() => journal.fence());
  }

  async #register(): Promise<void> {
    const id = randomId();
    await this.#core.store.db
      .insertInto("nodes")
      .values({ id, heartbeat: this.#core.clock.now(), epoch: 0 })
      .execute();
    this.#journal = new Journal(this.#core, id);
    this.#lastBeatAt = performance.now();
  }

  #beat(): Promise<void> {
    return (this.#beating ??= this.#beatOnce().finally(() => (this.#beating = undefined)));
  }

  async #beatOnce(): Promise<void> {
    if (this.#leaving) return;
    const { store, clock, log } = this.#core;
    const journal = this.#journal;
    const startedAt = performance.now();
    if (startedAt - this.#lastBeatAt < GIVE_UP_AFTER_MS) {
      const row = await store.db
        .updateTable("nodes")
        .set({ heartbeat: clock.now() })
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
    log.warn("this node was out of service; its sessions get the time back and reconnect");
    journal.fence();
    await this.#register();
    await this.#recoverTheDead();
    await this.#recover(journal.node);
  }

  async #recoverTheDead(): Promise<void> {
    if (this.#leaving) return;
    await Promise.all((await this.#deadNodes()).map(({ id }) => this.#recover(id)));
  }

  /** SQLite serves one process, so there any other node is dead. */
  #deadNodes(id?: string): Promise<{ id: string }[]> {
    const { store, clock } = this.#core;
    return store.db
      .selectFrom("nodes")
      .select("id")
      .where("id", "<>", this.#journal.node)
      .$if(id !== undefined, (query) => query.where("id", "=", id!))
      .$if(store.dialect === "postgres", (query) =>
        query.where((eb) => eb("epoch", "=", FENCED).or("heartbeat", "<", clock.now() - DEAD_AFTER_MS)),
      )
      .execute();
  }

  #recover(id: string): Promise<void> {
    const recovery = this.#recoveries.get(id) ?? this.#adopt(id).finally(() => this.#recoveries.delete(id));
    this.#recoveries.set(id, recovery);
    return recovery;
  }

  /** Each step is safe to repeat, so any number of nodes may do this at once, or die doing it. */
  async #adopt(id: string): Promise<void> {
    const { store, clock, log } = this.#core;
    const { db } = store;
    const dead = await db
      .updateTable("nodes")
      .set({ epoch: FENCED })
      .where("id", "=", id)
      .returning("heartbeat")
      .executeTakeFirst();
    if (dead === undefined) return;
    await sortOutJournal(store, id);

    const outageMs = Math.min(MAX_REFUND_MS, Math.max(0, clock.now() - dead.heartbeat));
    const refund = sql<number>`case when refunded_ms + ${outageMs} > ${MAX_REFUND_MS} then ${MAX_REFUND_MS} - refunded_ms else ${outageMs} end`;
    const { numUpdatedRows } = await db
      .updateTable("sessions")
      .set((eb) => ({
        node: this.#journal.node,
        owner: eb("owner", "+", 1),
        hosted: 0,
        refunded_ms: eb("refunded_ms", "+", refund),
        deadline: eb("deadline", "+", refund),
      }))
      .where("node", "=", id)
      .where("finished_at", "is", null)
      .executeTakeFirstOrThrow();
    await db.deleteFrom("nodes").where("id", "=", id).execute();
    if (numUpdatedRows > 0)
      log.info({ sessions: Number(numUpdatedRows), outageMs }, "recovered a stopped node's sessions");
  }

  /** Empties the journal, after which the sessions that have left memory need no takeover. */
  async #sortOut(): Promise<void> {
    const { store } = this.#core;
    const journal = this.#journal;
    const released = await journal.takeReleased();
    await sortOutJournal(store, journal.node);
    for (let start = 0; start < released.length; start += RELEASES_PER_BATCH) {
      const batch = released.slice(start, start + RELEASES_PER_BATCH);
      await store.db
        .updateTable("sessions")
        .set({ hosted: 0 })
        .where((eb) =>
          eb.or(batch.map(({ sessionId, owner }) => eb.and({ id: sessionId, owner, hosted: 1 }))),
        )
        .execute();
    }
    await store.db
      .deleteFrom("takeovers")
      .where("node", "=", journal.node)
      .where("epoch", "<=", journal.epoch)
      .execute();
  }
}
