import {
  dailyBoardQuerySchema,
  dailyBoardSchema,
  dailyDaysQuerySchema,
  dailyDaysSchema,
  dailyQuerySchema,
  dailySchema,
} from "../../../shared/protocol/dailies.ts";
import type { DailyAttempt, DailyDay } from "../../../shared/protocol/dailies.ts";
import { commitmentTo } from "../../../shared/session/commitment.ts";
import type { Core } from "../../platform/core.ts";
import { gameParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import { dealOf } from "../../play/sessions/row.ts";
import type { RankedTable } from "../boards/ranked-table.ts";
import { BOARD_READ_LIMIT } from "../boards/routes.ts";
import { attemptsOf, dailyBoard } from "./attempts.ts";
import type { Day, Days } from "./days.ts";
import { streaksOf } from "./streaks.ts";

/** All that leaves the server of a day passes through here. */
function describe(day: Day, attempts: readonly (DailyAttempt & { startsAt: number })[]): DailyDay {
  const source = day.deal === null ? null : dealOf({ deal: day.deal }).source;
  const seed = source && "seed" in source ? source.seed : null;
  const attempt = attempts.find(({ startsAt }) => startsAt === day.starts_at);
  return {
    game: day.game,
    preset: presetNameOf(day.preset),
    startsAt: day.starts_at,
    endsAt: day.ends_at,
    opensAt: day.opens_at,
    commitment: seed === null ? null : commitmentTo(seed),
    seed: day.phase === "open" ? null : seed,
    attempt: attempt ? { sessionId: attempt.sessionId, result: attempt.result } : null,
  };
}

export function dailyRoutes({ clock, store: { db } }: Core, days: Days, table: RankedTable): Route[] {
  const reading = { method: "get", addressLimit: BOARD_READ_LIMIT, params: gameParams } as const;
  return [
    route({
      ...reading,
      path: "/v1/dailies/:game",
      summary: "Read a day's challenge, with your attempt, rank and streaks",
      access: "optional",
      query: dailyQuerySchema,
      reply: dailySchema,
      async handle({ player, params: { game }, query }) {
        const now = clock.now();
        const today = await days.at(game, now);
        const day = query.at === undefined ? today : await days.at(game, query.at);
        const attempts = player ? await attemptsOf(db, player.id, game) : [];
        const { entries, total } = await table.page(db, dailyBoard(day.id), {
          limit: 1,
          players: player ? [player.id] : [],
        });
        const streaks = player && streaksOf(attempts, today.starts_at);
        return { ...describe(day, attempts), total, rank: entries[0]?.rank ?? null, streaks, now };
      },
    }),
    route({
      ...reading,
      path: "/v1/dailies/:game/board",
      summary: "Read a page of a day's board",
      access: "public",
      query: dailyBoardQuerySchema,
      reply: dailyBoardSchema,
      async handle({ params, query }) {
        const now = clock.now();
        const day = await days.at(params.game, query.at ?? now);
        const page = await table.page(db, dailyBoard(day.id), query);
        return { ...page, startsAt: day.starts_at, endsAt: day.ends_at, now };
      },
    }),
    route({
      ...reading,
      path: "/v1/dailies/:game/days",
      summary: "List the days that somebody played, latest first, with your attempts",
      access: "optional",
      query: dailyDaysQuerySchema,
      reply: dailyDaysSchema,
      async handle({ player, params: { game }, query: { cursor, limit } }) {
        const latest = cursor ?? clock.now();
        const rows = await days.startedBy(game, latest, limit + 1);
        const attempts = player
          ? await attemptsOf(db, player.id, game, [rows.at(-1)?.starts_at ?? latest, latest])
          : [];
        return {
          days: rows.slice(0, limit).map((day) => describe(day, attempts)),
          next: rows[limit]?.starts_at.toString() ?? null,
        };
      },
    }),
  ];
}
