import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { Express } from "express";
import { pino } from "pino";
import type { Logger } from "pino";
import type { AllowName } from "../accounts/moderation/name-filter.ts";
import type { Feature } from "../platform/core.ts";
import { explained, openStore } from "../platform/database/open.ts";
import { createApp } from "../platform/http/app.ts";
import { errorHandler, notFound } from "../platform/http/error-handler.ts";
import { httpServerFor } from "../platform/http/http-server.ts";
import { openApiRoutes } from "../platform/http/openapi.ts";
import { Limits } from "../platform/pacing/limits.ts";
import { openBackplane, Realtime, refuseUnlessSeat } from "../platform/realtime/realtime.ts";
import { parseSettings, StartupError } from "../platform/settings.ts";
import type { SettingsInput } from "../platform/settings.ts";
import { CautiousClock } from "../platform/time/cautious-clock.ts";
import { systemClock } from "../platform/time/clock.ts";
import type { Clock } from "../platform/time/clock.ts";
import { Jobs } from "../platform/time/jobs.ts";
import { Warnings } from "../platform/warnings.ts";
import { BUILT_IN_MODULES, Catalogue, loadGame } from "../play/catalogue/catalogue.ts";
import type { GameModule } from "../play/catalogue/catalogue.ts";
import type { GameCore } from "../play/core.ts";
import { createServices } from "./services.ts";
import type { Services } from "./services.ts";

export interface ServerOptions extends SettingsInput {
  /** Games of your own, hosted beside the built-in ones. A URL names a module that exports `game` or `solver`. */
  readonly games?: readonly (GameModule | URL)[];
  /** Has the last word on each name that a player chooses or a JWT brings. */
  readonly allowName?: AllowName;
  readonly clock?: Clock;
  readonly logger?: Logger;
}

export interface FairdealServer {
  /** The HTTP API and the site. Mount it in an app of your own, or call `listen`. */
  readonly app: Express;
  readonly services: Services;
  /** Serves the rooms' sockets on an HTTP server of your own. Other upgrades are left to you. */
  attach(server: Server): void;
  /** Serves on the configured port, and gives the URL. */
  listen(): Promise<string>;
  /** Stores what is pending, hands the sessions over and stops. */
  close(): Promise<void>;
}

/** Room for a crowd that reconnects at once. The kernel may cap it. */
const ACCEPT_BACKLOG = 4096;
/** How long requests that are under way get to finish at shutdown. */
const DRAIN_MS = 2000;
const DRAIN_POLL_MS = 10;

/** Comes before the features close, so that no request meets one half shut and gets an error that is final. */
async function drain(server: Server): Promise<void> {
  const connections = promisify(server.getConnections.bind(server));
  for (let waited = 0; waited < DRAIN_MS && (await connections()) > 0; waited += DRAIN_POLL_MS) {
    server.closeIdleConnections();
    await sleep(DRAIN_POLL_MS);
  }
  server.closeAllConnections();
}

export async function createServer({
  games = [],
  allowName,
  clock = systemClock,
  logger,
  ...input
}: ServerOptions = {}): Promise<FairdealServer> {
  const settings = parseSettings(input);
  const catalogue = new Catalogue([...BUILT_IN_MODULES, ...(await Promise.all(games.map(loadGame)))]);
  const log = logger ?? pino({ level: settings.logLevel }, process.stderr);
  const store = await openStore(settings, log);
  const backplane = await openBackplane(settings.redisUrl, store, log).catch(async (error: unknown) => {
    await store.close();
    throw explained(settings, error);
  });
  const realtime = await Realtime.start(backplane, settings.publicAddress);
  const limits = new Limits(backplane.redis);
  const jobs = new Jobs(store, clock, log);
  const warnings = new Warnings(clock, log);
  const cautiousClock = new CautiousClock(clock);
  const core: GameCore = {
    settings,
    clock,
    cautiousClock,
    log,
    store,
    games: catalogue,
    jobs,
    limits,
    realtime,
    warnings,
  };

  const features: Feature[] = [];
  async function release(drained?: () => Promise<void>): Promise<void> {
    await realtime.close();
    await drained?.();
    await Promise.all([jobs.stop(), ...features.map((feature) => feature.close?.())]);
    await store.close();
  }
  const services = await createServices(core, features, allowName).catch(async (error: unknown) => {
    await release();
    throw explained(settings, error);
  });
  const routes = features.flatMap((feature) => feature.routes);
  const app = createApp(
    core,
    {
      player: (token, address, evenIfBanned) => services.accounts.authenticate(token, address, evenIfBanned),
      playerAgain: (token, address, holder) => services.accounts.recognise(token, address, holder),
      operator: (token, address) => services.operatorKeys.authenticate(token, address),
    },
    [...routes, ...openApiRoutes(routes)],
  );
  jobs.start();

  let own: Server | undefined;
  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    own?.close();
    await services.node
      .leave()
      .catch((error: unknown) => log.error({ err: error }, "could not hand the sessions over"));
    await release(async () => own && drain(own));
  }

  return {
    app,
    services,
    attach: (server) => realtime.attach(server),
    async listen() {
      // Only here, since a host app has its own answer for a path that nothing serves.
      app.use(notFound, errorHandler(log));
      own = httpServerFor(app);
      own.on("upgrade", refuseUnlessSeat);
      own.listen({ port: settings.port, host: settings.host, backlog: ACCEPT_BACKLOG });
      await once(own, "listening").catch((error: Error) => {
        throw new StartupError(
          `Cannot listen on port ${settings.port} (${error.message}); choose a free port with --port or PORT, and check any FAIRDEAL_HOST.`,
        );
      });
      realtime.attach(own);
      return `http://localhost:${(own.address() as AddressInfo).port}`;
    },
    close: () => (closing ??= close()),
  };
}
