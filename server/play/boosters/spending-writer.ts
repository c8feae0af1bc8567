import type { LogListener, LogWriter } from "../../../rooms/ports.ts";
import { isBooster } from "../../../shared/session/boosters.ts";
import type { LogEntry } from "../../../shared/session/session.ts";
import type { Core } from "../../platform/core.ts";
import { accountShares } from "../../platform/pacing/fair-share.ts";
import type { Lease } from "../journal/journal.ts";
import { replaceChunks } from "../journal/stored-log.ts";
import { lockAsOwner, recordBooster } from "../sessions/aids.ts";
import type { SessionRow } from "../sessions/tables.ts";
import { spend } from "./spending.ts";

/**
 * The log writer of a session that allows boosters. Other actions go to the journal as usual. A booster
 * waits for those before it, and is stored in a transaction of its own, with its spend.
 */
export class SpendingWriter implements LogWriter {
  readonly #core: Core;
  readonly #claimed: SessionRow;
  readonly #log: readonly LogEntry[];
  readonly #lease: Lease;
  #listener!: LogListener;
  #storedSeq: number;
  /** The booster at the end of the log, until its transaction begins. */
  #due: string | null = null;
  #spending: Promise<void> | null = null;

  /** `log` is the referee's, which has each action before it is appended here. */
  constructor(core: Core, claimed: SessionRow, log: readonly LogEntry[], lease: Lease) {
    this.#core = core;
    this.#claimed = claimed;
    this.#log = log;
    this.#lease = lease;
    this.#storedSeq = log.length;
  }

  listen(listener: LogListener): void {
    this.#listener = listener;
    this.#lease.listen({
      onStored: (seq) => this.#onStored(seq),
      onRevoked: () => listener.onRevoked(),
    });
  }

  append(seq: number, at: number, actionJson: string): void {
    const { action } = this.#log[seq - 1]!;
    if (!isBooster(action)) return this.#lease.append(seq, at, actionJson);
    this.#due = action.booster;
    this.#spendIfDue();
  }

  release(): void {
    this.#lease.release();
  }

  async flush(): Promise<void> {
    do {
      await this.#spending;
      await this.#lease.flush();
    } while (this.#lease.valid && this.#storedSeq < this.#log.length);
  }

  #onStored(seq: number): void {
    this.#storedSeq = seq;
    this.#listener.onStored(seq);
    this.#spendIfDue();
  }

  #spendIfDue(): void {
    const booster = this.#due;
    if (booster === null || this.#storedSeq < this.#log.length - 1 || !this.#lease.valid) return;
    this.#due = null;
    this.#spending = this.#spend(booster).catch((error: unknown) => {
      // It may have been committed all the same. The next claim reads whichever is so.
      this.#core.log.warn({ err: error, session: this.#claimed.id }, "could not store a booster");
      this.#lease.revoke();
    });
  }

  async #spend(booster: string): Promise<void> {
    const { store, clock } = this.#core;
    const paid = await store.transaction(async (tx) => {
      const session = await lockAsOwner(tx, this.#claimed);
      if (!(await spend(tx, this.#claimed, booster, clock.now()))) return false;
      await recordBooster(tx, session, booster);
      await replaceChunks(tx, session.id, this.#log);
      return true;
    });
    // The messages that waited are judged next, and that is work for their account's share.
    await accountShares.of(this.#claimed.player_id).turn();
    if (!this.#lease.valid) return;
    if (paid) this.#onStored(this.#log.length);
    else this.#listener.onDeclined("booster.none_owned");
  }
}
