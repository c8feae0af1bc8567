import { collectDefaultMetrics, Counter, Gauge, Registry } from "prom-client";
import * as z from "zod";
import { ROLES } from "../../../shared/protocol/roles.ts";
import type { Feature } from "../../platform/core.ts";
import { route } from "../../platform/http/route.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { Effect } from "../../play/results/ledger.ts";
import type { Ending } from "../../play/results/settlement.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";

interface Needs {
  readonly core: GameCore;
  readonly sessions: Sessions;
  readonly dealer: Dealer;
}

export interface Metrics extends Feature {
  readonly countResults: Effect<Ending>;
}

export function createMetrics({ core, sessions, dealer }: Needs): Metrics {
  const registry = new Registry();
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `fairdeal_${name}`,
    help,
    registers: [registry],
  });

  const results = new Counter({
    ...named("results_total", "Sessions settled"),
    labelNames: ["game", "mode", "status"],
  });
  const actions = new Counter({
    ...named("settled_actions_total", "Actions of the sessions settled"),
    labelNames: ["game"],
  });
  const countResults: Effect<Ending> = async (tx, endings) =>
    tx.afterCommit(() => {
      for (const { row, log } of endings) {
        results.inc({ game: row.game, mode: row.mode, status: row.status });
        actions.inc({ game: row.game }, log.length);
      }
    });
  const hosted = new Gauge(named("sessions", "Sessions in this node's memory"));
  new Gauge(named("session_capacity", "Sessions past which starts are refused")).set(
    core.settings.maxSessions,
  );
  const pools = new Gauge({
    ...named("pool_deals", "Certified deals ready"),
    labelNames: ["game", "preset", "band"],
  });
  const redisUp =
    core.realtime.redis === "unused"
      ? null
      : new Gauge(named("redis_up", "1 while Redis answers, and else 0"));

  let watchingProcess = false;
  const scrape = route({
    method: "get",
    path: "/metrics",
    summary: "This node's metrics, for Prometheus",
    access: "operator",
    roles: ROLES,
    reply: z.string(),
    contentType: registry.contentType,
    async handle() {
      // These sample the event loop, which a server that nobody scrapes need not pay for.
      if (!watchingProcess) collectDefaultMetrics({ register: registry });
      watchingProcess = true;
      hosted.set(sessions.hosted);
      redisUp?.set(Number(core.realtime.redis === "up"));
      // The other metrics matter most while the database is away.
      const sizes = await dealer.poolSizes().catch(() => []);
      // A retired preset has no pool to watch.
      pools.reset();
      for (const { size, ...labels } of sizes) pools.set(labels, size);
      return registry.metrics();
    },
  });
  return { routes: [scrape], countResults };
}
