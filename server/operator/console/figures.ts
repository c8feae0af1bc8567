import { sql } from "kysely";
import type { RawBuilder } from "kysely";
import { figuresSchema } from "../../../shared/protocol/admin.ts";
import type { Warning } from "../../../shared/protocol/admin.ts";
import { ROLES } from "../../../shared/protocol/roles.ts";
import { leagueWarnings } from "../../competition/leagues/leagues.ts";
import type { Integrity } from "../../fair-play/fair-play.ts";
import type { Db } from "../../platform/database/store.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { DAY_MS, HOUR_MS } from "../../platform/time/durations.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import { FENCED } from "../../play/nodes/membership.ts";
import { lastEntry } from "../../play/results/ledger.ts";
import { modeHas, modeLacks } from "../../play/sessions/mode-conditions.ts";
import { webhookWarnings } from "../webhooks/endpoints.ts";

interface Needs {
  readonly core: GameCore;
  readonly integrity: Integrity;
  readonly dealer: Dealer;
}

/** Counting this many entries of an index takes a few milliseconds. */
const COUNTED_UP_TO = 100_000;
const REDIS_AWAY: Warning = {
  code: "redis.away",
  message:
    "Redis is away. Games go on, but rivals on other nodes stand still and each node counts its own rate limits.",
};

export function figuresRoute({ core, integrity, dealer }: Needs): Route {
  const { db } = core.store;
  return route({
    method: "get",
    path: "/v1/admin/figures",
    summary: "Read the live figures of the whole cluster",
    access: "operator",
    roles: ROLES,
    reply: figuresSchema,
    async handle() {
      const now = core.clock.now();
      // Each condition on sessions repeats that of a partial index, or SQLite would not use it.
      return {
        nodes: await count(db, sql`nodes where epoch <> ${FENCED}`),
        players: await count(db, sql`players`),
        competing: await count(db, sql`sessions where finished_at is null and ${modeHas("takesSeat")}`),
        queued: await count(db, sql`queue_tickets`),
        practiceLastHour: await count(
          db,
          sql`sessions where ${modeLacks("competitive")} and started_at > ${now - HOUR_MS}`,
        ),
        resultsLastHour: await resultsAfter(db, now - HOUR_MS),
        resultsLastDay: await resultsAfter(db, now - DAY_MS),
        reviews: await integrity.queueSize(),
        countedUpTo: COUNTED_UP_TO,
        pools: await dealer.poolSizes(),
        warnings: [
          ...core.warnings.current(),
          ...(core.realtime.redis === "down" ? [REDIS_AWAY] : []),
          ...(await webhookWarnings(db)),
          ...(await leagueWarnings(db)),
        ],
        now,
      };
    },
  });
}

async function count(db: Db, source: RawBuilder<unknown>): Promise<number> {
  const { rows } = await sql<{ total: number }>`select count(*) as total
    from (select 1 from ${source} limit ${COUNTED_UP_TO}) as counted`.execute(db);
  return rows[0]!.total;
}

/** The ledger has an entry for each outcome too. */
async function resultsAfter(db: Db, time: number): Promise<number> {
  await lastEntry(db);
  const entries = await rowsAfter(db, sql`select entry as number, recorded_at from ledger`, time);
  const outcomes = await rowsAfter(db, sql`select id as number, recorded_at from outcomes`, time);
  return Math.max(0, entries - outcomes);
}

/** The rows' numbers rise with time and have next to no gaps, so bisection does what an index would slow settling to do. */
async function rowsAfter(db: Db, source: RawBuilder<unknown>, time: number): Promise<number> {
  const rows = db
    .selectFrom(sql<{ number: number; recorded_at: number }>`(${source})`.as("numbered"))
    .selectAll()
    .limit(1);
  const last = (await rows.orderBy("number", "desc").executeTakeFirst())?.number ?? 0;
  let [before, after] = [0, last + 1];
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    const { recorded_at } = await rows
      .where("number", ">=", middle)
      .orderBy("number")
      .executeTakeFirstOrThrow();
    if (recorded_at > time) after = middle;
    else before = middle;
  }
  return last - before;
}
