import type { Logger } from "pino";
import type { Store } from "./database/store.ts";
import type { Route } from "./http/route.ts";
import type { Limits } from "./pacing/limits.ts";
import type { Realtime } from "./realtime/realtime.ts";
import type { Settings } from "./settings.ts";
import type { CautiousClock } from "./time/cautious-clock.ts";
import type { Clock } from "./time/clock.ts";
import type { Jobs } from "./time/jobs.ts";
import type { Warnings } from "./warnings.ts";

/** What every feature is built on. */
export interface Core {
  readonly settings: Settings;
  readonly clock: Clock;
  readonly cautiousClock: CautiousClock;
  readonly log: Logger;
  readonly store: Store;
  readonly jobs: Jobs;
  readonly limits: Limits;
  readonly realtime: Realtime;
  readonly warnings: Warnings;
}

export interface Feature {
  readonly routes: readonly Route[];
  close?(): Promise<void>;
}
