import { withoutSecret } from "../../shared/contract/rules.ts";
import type { GameTypes, Refusal } from "../../shared/contract/rules.ts";
import { FRAME_RATE } from "../../shared/protocol/limits.ts";
import { TokenBucket } from "../../shared/protocol/token-bucket.ts";
import type { BoosterCounts } from "../../shared/session/boosters.ts";
import type { SessionAction, SessionEvent } from "../../shared/session/session.ts";
import type { Outlook, Prediction } from "./prediction.ts";
import { monotonic } from "./retry.ts";

export type Reply<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly events: readonly SessionEvent<T>[] }
  | Refusal;

export interface Pending<T extends GameTypes> {
  readonly action: SessionAction<T>;
  readonly json: string;
  readonly resolve: (reply: Reply<T>) => void;
  /** Null where the view cannot tell: such as an undo from before this client joined, and anything behind it. */
  predicted: Prediction<T> | null;
  /** How many of its events have been given to subscribers. */
  animated: number;
}

interface Owner<T extends GameTypes> {
  predict(from: Outlook<T>, action: SessionAction<T>): Prediction<T> | Refusal | null;
  /** Told of every change before anything is sent. Null where actions are kept in memory alone. */
  readonly keep: ((seq: number, actions: SessionAction<T>[]) => void) | null;
  send(seq: number, actionJson: string): void;
}

/** Well under the server's limit, so that a network that bunches frames does not push them over it. */
const SEND_RATE = { burst: FRAME_RATE.burst / 3, perSecond: FRAME_RATE.perSecond * 0.9 };
/** Each refusal voids the actions in flight behind it, so there are only so many. */
const MAX_IN_FLIGHT = 32;

/** The actions that the server has not confirmed: their numbers, their pacing and their predicted effect. */
export class Outbox<T extends GameTypes> {
  readonly #owner: Owner<T>;
  readonly #pace = new TokenBucket(SEND_RATE);
  #pending: Pending<T>[] = [];
  #confirmed!: Outlook<T>;
  #seq = 0;
  #sent = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(owner: Owner<T>) {
    this.#owner = owner;
  }

  get seq(): number {
    return this.#seq;
  }

  /** The confirmed position, with as many pending actions as can be predicted. */
  get outlook(): Outlook<T> {
    return this.#pending.findLast(({ predicted }) => predicted)?.predicted ?? this.#confirmed;
  }

  get isEmpty(): boolean {
    return this.#pending.length === 0;
  }

  /** Whether the outlook lacks an action that could not be predicted. */
  get behind(): boolean {
    return this.#pending.at(-1)?.predicted === null;
  }

  /**
   * Queues an action, or gives its refusal. Behind another action only the server may refuse,
   * since that one may reveal the very piece that this one moves.
   */
  add(action: SessionAction<T>, json: string, resolve: Pending<T>["resolve"]): Pending<T> | Refusal {
    const last = this.#pending.at(-1);
    const step = this.#predict(last ? last.predicted : this.#confirmed, action);
    if (step?.ok === false && last === undefined) return step;
    const pending = { action, json, resolve, predicted: step?.ok ? step : null, animated: 0 };
    this.#pending.push(pending);
    this.#keep();
    this.#flush();
    return pending;
  }

  /** Takes the server's position after `seq` actions, and gives the pending ones that it confirms. */
  confirm(seq: number, view: T["view"], canUndo: boolean, used: BoosterCounts): Pending<T>[] {
    const confirmed = this.#pending.splice(0, seq - this.#seq);
    this.#sent = Math.max(0, this.#sent - confirmed.length);
    const reached = seq === this.#seq ? this.#confirmed : confirmed[seq - this.#seq - 1]?.predicted;
    this.#seq = seq;
    this.#confirmed = {
      position: withoutSecret<T>(view),
      past: canUndo && reached ? reached.past : [],
      used,
    };
    this.#keep();
    this.#predictAgain();
    this.#flush();
    return confirmed;
  }

  /** Drops the action numbered `seq`. Those behind it move up and are sent again. */
  refuse(seq: number): Pending<T> | undefined {
    if (seq !== this.#seq + 1) return undefined;
    const refused = this.#pending.shift();
    this.#keep();
    this.#predictAgain();
    this.markUnsent();
    this.#flush();
    return refused;
  }

  /** Drops the action numbered `seq`, and those behind it, unless it is of this type. Gives them. */
  dropUnless(type: string, seq: number): Pending<T>[] {
    const index = seq - this.#seq - 1;
    return index < 0 || this.#pending[index]?.action.type === type ? [] : this.#pending.splice(index);
  }

  /** For a new connection. Whatever its first state does not confirm is then sent again. */
  markUnsent(): void {
    this.#sent = 0;
  }

  /** Empties the outbox, and gives what was in it. What is kept stays kept. */
  abandon(): Pending<T>[] {
    clearTimeout(this.#timer);
    this.#sent = 0;
    return this.#pending.splice(0);
  }

  #keep(): void {
    this.#owner.keep?.(
      this.#seq,
      this.#pending.map(({ action }) => action),
    );
  }

  #flush(): void {
    clearTimeout(this.#timer);
    while (this.#sent < Math.min(this.#pending.length, MAX_IN_FLIGHT)) {
      if (!this.#pace.take(monotonic())) {
        this.#timer = setTimeout(() => this.#flush(), 1000 / SEND_RATE.perSecond);
        return;
      }
      const { json } = this.#pending[this.#sent++]!;
      this.#owner.send(this.#seq + this.#sent, json);
    }
  }

  #predictAgain(): void {
    let outlook: Outlook<T> | null = this.#confirmed;
    for (const [index, pending] of this.#pending.entries()) {
      // A script that queues thousands is not waiting to see each one, and this runs per confirmation.
      const step: Prediction<T> | Refusal | null =
        index < MAX_IN_FLIGHT ? this.#predict(outlook, pending.action) : null;
      outlook = pending.predicted = step?.ok ? step : null;
    }
  }

  #predict(from: Outlook<T> | null, action: SessionAction<T>): Prediction<T> | Refusal | null {
    return from && this.#owner.predict(from, action);
  }
}
