import type { LogListener, LogWriter } from "../../../rooms/ports.ts";
import { logLine } from "./log-text.ts";

export interface LeaseKeeper {
  /** The lease has lines waiting for a commit. */
  schedule(lease: Lease): void;
  forget(lease: Lease): void;
  flush(): Promise<void>;
}

/** A lease declines nothing. */
type LeaseListener = Omit<LogListener, "onDeclined">;

/** This node's right to write one session, and the lines that it has yet to commit. */
export class Lease implements LogWriter {
  readonly sessionId: string;
  readonly #keeper: LeaseKeeper;
  #listener: LeaseListener | null = null;
  /** Infinite until the claim has said, so that a takeover heard meanwhile is judged afterwards. */
  #owner = Infinity;
  #takenThrough = -1;
  #valid = true;
  #lines = "";
  #appendedSeq = 0;
  #committingSeq = 0;

  constructor(sessionId: string, keeper: LeaseKeeper) {
    this.sessionId = sessionId;
    this.#keeper = keeper;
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
    if (this.#lines === "") this.#keeper.schedule(this);
    this.#lines += `${this.sessionId} ${logLine(seq, at, actionJson)}`;
    this.#appendedSeq = seq;
  }

  flush(): Promise<void> {
    return this.#keeper.flush();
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
    this.#keeper.forget(this);
  }

  revoke(): void {
    if (!this.#valid) return;
    this.release();
    this.#listener?.onRevoked();
  }
}
