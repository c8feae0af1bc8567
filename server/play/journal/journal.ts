import type { LogListener, LogWriter } from "../../../rooms/ports.ts";
import type { Core } from "../../platform/core.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import type { Db } from "../../platform/database/store.ts";
import { logLine } from "./log-text.ts";

/**
 * The least time between commits. A commit costs as much as several actions, so under load they
 * share one; an action on a quiet server is committed at once.
 */
const COMMIT_INTERVAL_MS = 9;
/**
 * A commit for so many sessions waits one more interval, which saves an eighth of each action's CPU. With fewer the
 * node has CPU to spare, and with more the commit is a small part of their cost already.
 */
const WORTH_GATHERING = { least: 8, most: 64 };

/** The lock makes a takeover wait for this insert, and this insert see a takeover. */
const insertRow: HotQuery<{ lines: string; node: string; epoch: number }, unknown> = (
  db,
  { lines, node, epoch },
) =>
  db
    .insertInto("journal")
    .columns(["node", "lines"])
    .expression(
      db
        .selectFrom("nodes")
        .select((eb) => ["id", eb.val(lines).as("lines")])
        .where("id", "=", node)
        .where("epoch", "=", epoch)
        .forShare(),
    );

/**
 * One node's group commit: the pending actions of all its sessions go into one row. The insert holds
 * only at the epoch that the node knows, and taking a session raises that epoch, so a node that has
 * lost a session can neither store nor acknowledge anything until it has found out which.
 */
export class Journal {
  readonly node: string;
  /** The node's own connection, on which commits and heartbeats run one after another. */
  readonly connection: Db;
  readonly #core: Core;
  readonly #leases = new Map<string, Lease>();
  #released: Lease[] = [];
  #waiting: Lease[] = [];
  #epoch = 0;
  #fenced = false;
  /** One timer, wound again by each tick, since making one costs as much as an action. */
  readonly #timer = setTimeout(() => this.#tick(), COMMIT_INTERVAL_MS);
  #ticking = true;
  #gathering = false;
  #committing: Promise<void> | undefined;

  constructor(core: Core, node: string, connection: Db) {
    this.connection = connection;
    this.#core = core;
    this.node = node;
  }

  /** Taken before the claim is made, so that no takeover can slip between the two. */
  lease(sessionId: string): Lease {
    this.#leases.get(sessionId)?.revoke();
    const lease = new Lease(sessionId, this);
    this.#leases.set(sessionId, lease);
    if (this.#fenced) lease.revoke();
    return lease;
  }

  forget(lease: Lease): void {
    this.#leases.delete(lease.sessionId);
    if (Number.isFinite(lease.owner)) this.#released.push(lease);
  }

  /** The leases that have ended and can have no line on its way to the journal. */
  async takeReleased(): Promise<Lease[]> {
    const released = this.#released;
    this.#released = [];
    await this.#committing;
    return released;
  }

  /** The lease has lines waiting for a commit. */
  schedule(lease: Lease): void {
    this.#waiting.push(lease);
    if (this.#ticking) return;
    this.#ticking = true;
    setImmediate(() => this.#tick());
  }

  #tick(): void {
    if (this.#committing !== undefined) return void this.#committing.then(() => this.#tick());
    this.#ticking = this.#waiting.length > 0;
    if (!this.#ticking) return;
    this.#timer.refresh();
    const { length } = this.#waiting;
    this.#gathering = !this.#gathering && length >= WORTH_GATHERING.least && length <= WORTH_GATHERING.most;
    if (!this.#gathering) void this.flush();
  }

  /** Commits what is waiting. It never rejects: a failure fences the journal. */
  async flush(): Promise<void> {
    while (this.#committing !== undefined) await this.#committing;
    const leases = this.#waiting;
    this.#waiting = [];
    this.#committing = this.#commit(leases);
    await this.#committing;
    this.#committing = undefined;
  }

  async #commit(leases: readonly Lease[]): Promise<void> {
    const drained = leases.map((lease) => lease.drain());
    try {
      for (;;) {
        let lines = "";
        for (let index = 0; index < leases.length; index++) if (leases[index]!.valid) lines += drained[index];
        if (lines === "") return;
        const row = { lines, node: this.node, epoch: this.#epoch };
        const { numAffectedRows } = await this.#core.store.run(insertRow, row, this.connection);
        if (numAffectedRows) break;
        await this.learnOfTakeovers();
      }
    } catch (error) {
      // The row may be there, or may yet arrive. Recovery fences this node off in the database before it
      // reads what is there, and the clients resend the rest.
      this.#core.log.error({ err: error, sessions: leases.length }, "could not store actions");
      return this.fence();
    }
    for (const lease of leases) lease.committed();
  }

  get fenced(): boolean {
    return this.#fenced;
  }

  get epoch(): number {
    return this.#epoch;
  }

  /** Revokes the leases of sessions that were taken, and only then writes at the new epoch. */
  async learnOfTakeovers(): Promise<void> {
    const db = this.connection;
    const node = await db.selectFrom("nodes").select("epoch").where("id", "=", this.node).executeTakeFirst();
    if (node === undefined || node.epoch < 0) return this.fence();
    const takeovers = await db
      .selectFrom("takeovers")
      .select(["session_id", "owner"])
      .where("node", "=", this.node)
      .where("epoch", ">", this.#epoch)
      .execute();
    for (const { session_id, owner } of takeovers) this.#leases.get(session_id)?.takenFrom(owner);
    this.#epoch = Math.max(this.#epoch, node.epoch);
  }

  /** Ends every lease, now and to come. */
  fence(): void {
    this.#fenced = true;
    for (const lease of this.#leases.values()) lease.revoke();
  }
}

/** A lease declines nothing. */
type LeaseListener = Omit<LogListener, "onDeclined">;

/** This node's right to write one session, and the lines that it has yet to commit. */
export class Lease implements LogWriter {
  readonly sessionId: string;
  readonly #journal: Journal;
  #listener: LeaseListener | null = null;
  /** Infinite until the claim has said, so that a takeover heard meanwhile is judged afterwards. */
  #owner = Infinity;
  #takenThrough = -1;
  #valid = true;
  #lines = "";
  #appendedSeq = 0;
  #committingSeq = 0;

  constructor(sessionId: string, journal: Journal) {
    this.sessionId = sessionId;
    this.#journal = journal;
  }

  get owner(): number {
    return this.#owner;
  }

  confirm(owner: number): void {
    this.#owner = owner;
    this.takenFrom(this.#takenThrough);
  }

  /** Another claim has replaced the one numbered `owner`. */
  takenFrom(owner: number): void {
    this.#takenThrough = Math.max(this.#takenThrough, owner);
    if (this.#owner <= this.#takenThrough) this.revoke();
  }

  listen(listener: LeaseListener): void {
    this.#listener = listener;
    if (!this.#valid) listener.onRevoked();
  }

  append(seq: number, at: number, actionJson: string): void {
    if (!this.#valid) return;
    if (this.#lines === "") this.#journal.schedule(this);
    this.#lines += `${this.sessionId} ${logLine(seq, at, actionJson)}`;
    this.#appendedSeq = seq;
  }

  flush(): Promise<void> {
    return this.#journal.flush();
  }

  /** Hands the waiting lines to a commit. */
  drain(): string {
    const lines = this.#lines;
    this.#lines = "";
    this.#committingSeq = this.#appendedSeq;
    return lines;
  }

  get valid(): boolean {
    return this.#valid;
  }

  committed(): void {
    if (this.#valid) this.#listener?.onStored(this.#committingSeq);
  }

  release(): void {
    if (!this.#valid) return;
    this.#valid = false;
    this.#lines = "";
    this.#journal.forget(this);
  }

  revoke(): void {
    if (!this.#valid) return;
    this.release();
    this.#listener?.onRevoked();
  }
}
