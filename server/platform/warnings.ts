import type { Logger } from "pino";
import type { Warning } from "../../shared/protocol/admin.ts";
import type { Clock } from "./time/clock.ts";
import { HOUR_MS } from "./time/durations.ts";

/** Faults of the set-up that this node has met in the last hour. Each is logged once, and shown in the console. */
export class Warnings {
  readonly #clock: Clock;
  readonly #log: Logger;
  readonly #raised = new Map<Warning["code"], { message: string; until: number }>();

  constructor(clock: Clock, log: Logger) {
    this.#clock = clock;
    this.#log = log;
  }

  raise({ code, message }: Warning): void {
    if (!this.current().some((warning) => warning.code === code)) this.#log.warn({ code }, message);
    this.#raised.set(code, { message, until: this.#clock.now() + HOUR_MS });
  }

  current(): Warning[] {
    const now = this.#clock.now();
    return [...this.#raised]
      .filter(([, { until }]) => until > now)
      .map(([code, { message }]) => ({ code, message }));
  }
}
