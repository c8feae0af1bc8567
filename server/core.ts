import type { Logger } from "pino";
import type { Clock } from "./clock.ts";
import type { Store } from "./database/store.ts";
import type { Catalogue } from "./games.ts";
import type { Route } from "./http/route.ts";
import type { Jobs } from "./jobs.ts";
import type { Limits } from "./limits.ts";
import type { Warnings } from "./operations/warnings.ts";
import type { Realtime } from "./realtime/realtime.ts";
import type { Settings } from "./settings.ts";

/** What every feature is built on. */
export interface Core {
  readonly settings: Settings;
  readonly clock: Clock;
  readonly log: Logger;
  readonly store: Store;
  readonly games: Catalogue;
  readonly jobs: Jobs;
  readonly limits: Limits;
  readonly realtime: Realtime;
  readonly warnings: Warnings;
}

export interface Feature {
  readonly routes: readonly Route[];
  close?(): Promise<void>;
}
