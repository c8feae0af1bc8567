import type { ErrorBody, ErrorCode } from "../../../shared/protocol/errors.ts";
import type { Batch, PlayState } from "../../../shared/protocol/sessions.ts";
import type { Core } from "../../platform/core.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { randomId } from "../../platform/ids.ts";
import type { Node } from "../nodes/node.ts";

/** A batch, with whose it is and which claim on their session it is meant for. */
export interface Forwarded {
  readonly playerId: string;
  readonly sessionId: string;
  readonly owner: number;
  readonly batch: Batch;
}

/** Null if the session is not in this node's memory. */
type PlayHere = (request: Forwarded) => Promise<PlayState | null>;

interface Question extends Forwarded {
  readonly replyTo: string;
  readonly number: number;
}

interface Answer extends Partial<ErrorBody> {
  readonly number: number;
  readonly state?: PlayState | null;
}

/** Far longer than a commit takes. A node that is silent for this long has its session taken from it. */
const ANSWER_WITHIN_MS = 1000;
const LISTEN_EVERY_MS = 1000;

/**
 * Passes a batch to the node that has its session in memory. Taking the session over instead would
 * be as right, since a batch is safe to repeat, but would replay its log for each request that a
 * balancer sends elsewhere. So that is what happens only when no answer comes.
 */
export class Forwarding {
  readonly #core: Pick<Core, "realtime" | "log">;
  readonly #node: Node;
  readonly #playHere: PlayHere;
  readonly #replyTo = `answers:${randomId()}`;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #asked = 0;
  #listeningAs: string | undefined;

  constructor(core: Pick<Core, "realtime" | "log" | "jobs">, node: Node, playHere: PlayHere) {
    this.#core = core;
    this.#node = node;
    this.#playHere = playHere;
    if (core.realtime.redis === "unused") return;
    void core.realtime.presence.subscribe(this.#replyTo, (answer: Answer) =>
      this.#waiting.get(answer.number)?.(answer),
    );
    void this.#listen();
    // A node has a new name after each outage.
    core.jobs.add({ name: "forwarding", everyMs: LISTEN_EVERY_MS, shared: false, run: () => this.#listen() });
  }

  /** Null if that node does not have the session, or does not answer. */
  async ask(node: string, request: Forwarded): Promise<PlayState | null> {
    const { realtime } = this.#core;
    if (realtime.redis !== "up" || node === this.#node.journal.node) return null;
    const number = ++this.#asked;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const { state, error } = await new Promise<Answer>((resolve) => {
      this.#waiting.set(number, resolve);
      timer = setTimeout(() => resolve({ number }), ANSWER_WITHIN_MS);
      const question: Question = { ...request, replyTo: this.#replyTo, number };
      realtime.presence.publish(topicOf(node), question);
    });
    clearTimeout(timer);
    this.#waiting.delete(number);
    if (error === undefined) return state ?? null;
    const { code, message, ...details } = error;
    throw new ApiError(code as ErrorCode, message, details);
  }

  async #listen(): Promise<void> {
    const { presence } = this.#core.realtime;
    const { node } = this.#node.journal;
    if (node === this.#listeningAs) return;
    if (this.#listeningAs !== undefined) presence.unsubscribe(topicOf(this.#listeningAs));
    this.#listeningAs = node;
    await presence.subscribe(topicOf(node), (question: Question) => void this.#answer(question));
  }

  async #answer(question: Question): Promise<void> {
    const { realtime, log } = this.#core;
    const answer = await this.#playHere(question).then(
      (state) => ({ state }),
      (error: unknown) => {
        if (error instanceof ApiError) return error.body;
        log.error({ err: error, session: question.sessionId }, "could not play a forwarded batch");
        return {};
      },
    );
    realtime.presence.publish(question.replyTo, { ...answer, number: question.number } satisfies Answer);
  }
}

function topicOf(node: string): string {
  return `batches:${node}`;
}
