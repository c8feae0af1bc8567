// Divides the event loop among those who bring it work. A process has one loop, so this is module state.
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { TokenBucket } from "../../../shared/protocol/token-bucket.ts";

/** How long one share may work before everybody else gets a turn. */
export const SLICE_MS = 2;
/** A step that seems to take longer than this was interrupted, by a frozen process or the like. */
const LONGEST_STEP_MS = 100;
/** This part of the time is not counted, or a player's actions would add up to a slice, and wait for a needless turn. */
const LIGHT_USE = 0.01;
/** Milliseconds of the event loop for one account: half of it, which is a thousand times a fast player's use. */
const ACCOUNT_TIME = { burst: 2000, perSecond: 500 } as const;
/** An account with more steps waiting gets no burst, since one commit would bring all their answers due at once. */
const LONGEST_HONEST_QUEUE = 8;
/** A million a day, over all of an account's sockets. It bounds the logs that one account can have stored. */
const ACCOUNT_FRAMES = { burst: 1_000_000, perSecond: 1_000_000 / 86_400 } as const;
/** From this number on, each new share has two others looked at, which are forgotten if they are idle. */
const FEW_SHARES = 1000;
/** Longer than most players think. A share made anew for each action would live just long enough to fill the old heap. */
const ACCOUNT_IDLE_MS = 10_000;

/**
 * A queue of work that gets one slice of each turn of the event loop. Work is charged the time that it
 * takes, so an expensive kind that nobody foresaw is shared as fairly as any other.
 */
export class Share {
  readonly #waiting: (() => void)[] = [];
  #sliceMs = 0;
  #chargedAt = 0;
  #serving = false;
  #working = false;

  /** Whether work may be done at once, without a `turn`. The caller then charges for it. */
  get isFree(): boolean {
    return !this.#serving && !this.#working && this.#sliceMs < SLICE_MS;
  }

  charge(ms: number): void {
    const now = performance.now();
    const forgivenMs = this.#serving ? 0 : (now - this.#chargedAt) * LIGHT_USE;
    this.#sliceMs = Math.max(0, this.#sliceMs - forgivenMs) + Math.min(ms, LONGEST_STEP_MS);
    this.#chargedAt = now;
  }

  /** Waits for this share's turn. What the caller does next is charged, until it waits for I/O or a timer. */
  turn(): Promise<void> {
    if (!this.#serving) void this.#serve();
    return new Promise((admit) => this.#waiting.push(admit));
  }

  /** As `turn`, but without waiting for the event loop if the share is free. */
  turnIfBusy(): Promise<void> | undefined {
    if (!this.isFree) return this.turn();
    this.#working = true;
    const started = performance.now();
    process.nextTick(() => {
      this.#working = false;
      this.charge(performance.now() - started);
    });
    return undefined;
  }

  isIdle(_now: number): boolean {
    return !this.#serving;
  }

  /** The pause before the next slice, after one that took so long and left so many steps waiting. */
  protected rest(_workedMs: number, _waiting: number): Promise<void> {
    return nextTurn();
  }

  async #serve(): Promise<void> {
    this.#serving = true;
    do {
      const workedMs = this.#sliceMs;
      this.#sliceMs = 0;
      await this.rest(workedMs, this.#waiting.length);
      while (this.#waiting.length > 0 && this.#sliceMs < SLICE_MS) {
        const started = performance.now();
        this.#waiting.shift()!();
        // A tick comes after all the promises that the admitted work has set off.
        await new Promise((resolve) => process.nextTick(resolve));
        this.charge(performance.now() - started);
      }
    } while (this.#waiting.length > 0);
    this.#serving = false;
  }
}

/** Leaves the event loop to others for four fifths of the time, so that a busy one keeps some slack. */
export class PatientShare extends Share {
  protected override rest(workedMs: number): Promise<void> {
    return workedMs < SLICE_MS ? nextTurn() : sleep(4 * workedMs);
  }
}

/** One account's share, over all its requests and sockets on this node. */
class AccountShare extends Share {
  readonly frames = new TokenBucket(ACCOUNT_FRAMES);
  readonly #time = new TokenBucket(ACCOUNT_TIME);

  override isIdle(now: number): boolean {
    const since = now - ACCOUNT_IDLE_MS;
    return super.isIdle(now) && this.frames.isFullSince(since) && this.#time.isFullSince(since);
  }

  protected override async rest(workedMs: number, waiting: number): Promise<void> {
    const debtMs = this.#time.borrow(performance.now(), workedMs);
    const pauseMs = Math.max(debtMs, waiting > LONGEST_HONEST_QUEUE ? workedMs : 0);
    if (pauseMs > 0) await sleep(pauseMs);
    await nextTurn();
  }
}

class Shares<Kind extends Share> {
  readonly #shares = new Map<string, Kind>();
  readonly #create: () => Kind;
  #sweep = this.#shares.entries();

  constructor(create: () => Kind) {
    this.#create = create;
  }

  /** Ask each time, since an idle share may be forgotten. */
  of(key: string): Kind {
    let share = this.#shares.get(key);
    if (share === undefined) {
      if (this.#shares.size >= FEW_SHARES) this.#sweepOn();
      this.#shares.set(key, (share = this.#create()));
    }
    return share;
  }

  #sweepOn(): void {
    const now = performance.now();
    for (let step = 0; step < 2; step++) {
      const { value: entry } = this.#sweep.next();
      if (entry === undefined) this.#sweep = this.#shares.entries();
      else if (entry[1].isIdle(now)) this.#shares.delete(entry[0]);
    }
  }
}

/** By player id. */
export const accountShares = new Shares(() => new AccountShare());

/** By address, for the requests that prove no account. */
export const addressShares = new Shares(() => new Share());
