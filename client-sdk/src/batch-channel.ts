import type { PlayState } from "../../shared/protocol/sessions.ts";
import type { Channel, ChannelListener } from "./channel.ts";
import { FairdealError } from "./error.ts";
import type { Signal } from "./signal.ts";

/** Sends actions, of which the first follows the last that was confirmed. */
type Post = (actions: unknown[]) => Promise<PlayState>;

/** How soon an idle session hears that it was taken over or ended from elsewhere. */
const ASK_EVERY_MS = 10_000;
/** Just past the deadline, whose result nobody would otherwise send. */
const PAST_DEADLINE_MS = 100;

/** Plays a session over plain HTTP: one request at a time, with the actions that have gathered meanwhile. */
export class BatchChannel implements Channel {
  readonly opened: Promise<void>;
  readonly #post: Post;
  readonly #listener: ChannelListener<PlayState>;
  readonly #signal: Signal;
  #waiting: unknown[] = [];
  #busy = true;
  #ended = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `first` spares a request where a start or a resume has brought the state. */
  constructor(
    post: Post,
    first: PlayState | undefined,
    listener: ChannelListener<PlayState>,
    signal: Signal,
  ) {
    this.#post = post;
    this.#listener = listener;
    this.#signal = signal;
    this.opened = Promise.resolve(first ?? post([])).then((state) => {
      signal.addEventListener("abort", this.#stop);
      this.#take(state, true);
    });
  }

  send(_seq: number, actionJson: string): void {
    this.#waiting.push(JSON.parse(actionJson));
    this.#exchange();
  }

  drop(error = new FairdealError("network.unreachable", "The connection was dropped.")): void {
    if (this.#ended) return;
    this.#stop();
    this.#listener.onClose(error);
  }

  readonly #stop = (): void => {
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#signal.removeEventListener("abort", this.#stop);
  };

  #exchange(): void {
    if (this.#busy || this.#ended) return;
    this.#busy = true;
    clearTimeout(this.#timer);
    this.#post(this.#waiting.splice(0)).then(
      (state) => this.#take(state, false),
      (error: FairdealError) => this.drop(error),
    );
  }

  #take(state: PlayState, first: boolean): void {
    const { refused, deadline, now } = state;
    if (this.#signal.aborted) return;
    this.#listener.onState(state, first);
    if (this.#ended) return;
    if (refused !== null) {
      // The numbering is in doubt, which a fresh connection puts right.
      if (refused.seq !== state.seq + 1) return this.drop();
      // Those behind it are sent again, under new numbers.
      this.#waiting = [];
      this.#listener.onRefused(refused);
    }
    this.#busy = false;
    if (this.#waiting.length > 0 || this.#ended) return this.#exchange();
    const leftMs = Math.max(0, (deadline ?? Infinity) - now) + PAST_DEADLINE_MS;
    this.#timer = setTimeout(() => this.#exchange(), Math.min(leftMs, ASK_EVERY_MS));
  }
}
