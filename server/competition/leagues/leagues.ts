import type { Warning } from "../../../shared/protocol/admin.ts";
import {
  leagueAmendmentSchema,
  leagueListSchema,
  leagueParamsSchema,
  leaguePeriodSchema,
  leaguePeriodsQuerySchema,
  leaguePeriodsSchema,
  leagueQuerySchema,
  leagueStandingSchema,
} from "../../../shared/protocol/leagues.ts";
import type { LeaguePeriod } from "../../../shared/protocol/leagues.ts";
import type { Feature } from "../../platform/core.ts";
import type { Db } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { pageOf } from "../../platform/http/paging.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { GameCore } from "../../play/core.ts";
import type { Effect, Ledger, LedgerEntry } from "../../play/results/ledger.ts";
import { BOARD_READ_LIMIT } from "../boards/routes.ts";
import { Closing, IS_PENDING } from "./closing.ts";
import { countCohorts } from "./cohorts.ts";
import { Newcomers } from "./newcomers.ts";
import { describe, includes, isIn, periodOf, Periods, periodsOver, readPeriod } from "./periods.ts";
import type { Period } from "./periods.ts";
import { awardPoints } from "./points.ts";
import { standingOf } from "./standing.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
}

export interface Leagues extends Feature {
  readonly awardPoints: Effect<LedgerEntry>;
}

/** The review window and the final places wait for this. Starts and ends follow the clock exactly. */
const TEND_EVERY_MS = 3000;
/** A large close goes on in the next run, so that a shutdown does not wait for it. */
const LONGEST_RUN_MS = TEND_EVERY_MS * 0.9;

export function createLeagues({ core, ledger }: Needs): Leagues {
  const periods = new Periods(core);
  const newcomers = new Newcomers(core.store.db, ledger);
  const closing = new Closing(core, ledger, newcomers);
  core.jobs.add({
    name: "leagues",
    everyMs: TEND_EVERY_MS,
    shared: true,
    async run() {
      await newcomers.seatAll();
      await closing.tend(LONGEST_RUN_MS);
    },
  });
  return { awardPoints: awardPoints(core, periods), routes: leagueRoutes(core, periods, newcomers, closing) };
}

/** Until a period is amended, a cheat keeps its reward and a player who has been cleared goes without. */
export async function leagueWarnings(db: Db): Promise<Warning[]> {
  const pending = await db
    .selectFrom("league_members")
    .select("league")
    .where(IS_PENDING)
    .limit(1)
    .executeTakeFirst();
  if (pending === undefined) return [];
  const message = `Final places of the league ${pending.league} leave out later corrections. Amend them, so that rewards follow.`;
  return [{ code: "league.pending", message }];
}

function leagueRoutes(
  { store: { db }, clock }: GameCore,
  periods: Periods,
  newcomers: Newcomers,
  closing: Closing,
): Route[] {
  async function find(league: string, at = clock.now()): Promise<Period> {
    const matches = (period: Period): boolean => period.league === league && includes(period, at);
    const period =
      (await periodsOver(db, at)).find(matches) ?? (await periods.current(db, clock.now())).find(matches);
    if (period === undefined) throw new ApiError("league.not_found");
    return period;
  }

  async function describeInFull(period: Period): Promise<LeaguePeriod> {
    const { pendingPlayers } = await db
      .selectFrom("league_members")
      .select((eb) => eb.fn.countAll<number>().as("pendingPlayers"))
      .where(isIn(period))
      .where(IS_PENDING)
      .executeTakeFirstOrThrow();
    return { ...describe(period, clock.now()), cohorts: await countCohorts(db, period), pendingPlayers };
  }

  const operation = {
    access: "operator",
    roles: ["publish", "moderate"],
    params: leagueParamsSchema,
  } as const;
  return [
    route({
      method: "get",
      path: "/v1/leagues",
      summary: "List the leagues, each with the terms of the period that it is in",
      access: "public",
      addressLimit: BOARD_READ_LIMIT,
      reply: leagueListSchema,
      async handle() {
        const now = clock.now();
        return { leagues: (await periods.current(db, now)).map((period) => describe(period, now)) };
      },
    }),
    route({
      method: "get",
      path: "/v1/leagues/:league",
      summary: "Read your tier and cohort in a league, and how your last period went",
      access: "player",
      addressLimit: BOARD_READ_LIMIT,
      params: leagueParamsSchema,
      query: leagueQuerySchema,
      reply: leagueStandingSchema,
      async handle({ params, query, player }) {
        await newcomers.seatAll();
        return standingOf(db, await find(params.league, query.at), player.id, clock.now());
      },
    }),
    route({
      ...operation,
      method: "get",
      path: "/v1/admin/leagues/:league/periods",
      summary: "List the periods of a league that somebody has played in, newest first",
      query: leaguePeriodsQuerySchema,
      reply: leaguePeriodsSchema,
      async handle({ params, query: { cursor, limit } }) {
        await newcomers.seatAll();
        const rows = await db
          .selectFrom("league_periods")
          .selectAll()
          .where("league", "=", params.league)
          .where("starts_at", "<", Number(cursor ?? Number.MAX_SAFE_INTEGER))
          .orderBy("starts_at", "desc")
          .limit(limit + 1)
          .execute();
        const { page, next } = pageOf(rows, limit, ({ starts_at }) => starts_at);
        return { periods: await Promise.all(page.map(periodOf).map(describeInFull)), next };
      },
    }),
    route({
      ...operation,
      method: "post",
      path: "/v1/admin/leagues/:league/amend",
      summary: "Bring a period's final places into line with later corrections. Promotions stand",
      body: leagueAmendmentSchema,
      reply: leaguePeriodSchema,
      async handle({ params, body, address }) {
        const period = await find(params.league, body.at);
        await closing.amend(period, address);
        return describeInFull(await readPeriod(db, period));
      },
    }),
  ];
}
