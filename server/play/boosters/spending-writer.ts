import type { LogListener, LogWriter } from "../../../rooms/ports.ts";
import { isBooster } from "../../../shared/session/boosters.ts";
import type { LogEntry } from "../../../shared/session/session.ts";
import type { Core } from "../../platform/core.ts";
import type { Lease } from "../journal/journal.ts";
import { replaceChunks } from "../journal/stored-log.ts";
import { recordBooster } from "../sessions/aids.ts";
import type { SessionRow } from "../sessions/tables.ts";
import { spend } from "./spending.ts";

type Line = Parameters<LogWriter["append"]>;

/**
 * The log writer of a session that allows boosters. Other actions go to the journal as usual. A booster
 * waits for those before it, and is stored in a transaction of its own, with its spend. Those behind it wait
 * in turn, and are dropped with it if the player has none.
 */
export class SpendingWriter implements LogWriter {
  readonly #core: Core;
  readonly #claimed: SessionRow;
  readonly #log: readonly LogEntry[];
  readonly #lease: Lease;
  #listener!: LogListener;
  #storedSeq: number;
  /** The first is a booster's. */
  #waiting: Line[] = [];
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

  append(...line: Line): void {
    const [seq] = line;
    if (this.#waiting.length === 0 && !isBooster(this.#log[seq - 1]!.action))
      return this.#lease.append(...line);
    this.#waiting.push(line);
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
    const seq = this.#storedSeq + 1;
    if (this.#spending !== null || this.#waiting[0]?.[0] !== seq || !this.#lease.valid) return;
    this.#spending = this.#store(seq).then(
      (spent) => this.#carryOn(seq, spent),
      (error: unknown) => {
        // It may have been committed all the same. The next claim reads whichever is so.
        this.#core.log.warn({ err: error, session: this.#claimed.id }, "could not store a booster");
        this.#lease.revoke();
      },
    );
  }

  /** False if the player has none. Rejects if the session has another owner. */
  #store(seq: number): Promise<boolean> {
    const { store, clock } = this.#core;
    const log = this.#log.slice(0, seq);
    const { booster } = log.map(({ action }) => action).findLast(isBooster)!;
    return store.transaction(async (tx) => {
      if (
        !(await recordBooster(tx, this.#claimed, booster, () =>
          spend(tx, this.#claimed, booster, clock.now()),
        ))
      )
        return false;
      await replaceChunks(tx, this.#claimed.id, log);
      return true;
    });
  }

  #carryOn(seq: number, spent: boolean): void {
    const behind = this.#waiting.slice(1);
    this.#waiting = [];
    this.#spending = null;
    if (!this.#lease.valid) return;
    if (!spent) return this.#listener.onDeclined("booster.none_owned");
    for (const line of behind) this.append(...line);
    this.#onStored(seq);
  }
}
