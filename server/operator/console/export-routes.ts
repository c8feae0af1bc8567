import { exportQuerySchema } from "../../../shared/protocol/admin.ts";
import type { ExportQuery } from "../../../shared/protocol/admin.ts";
import type { BoardEntry } from "../../../shared/protocol/boards.ts";
import type { Boards } from "../../competition/boards/boards.ts";
import { dailyBoard } from "../../competition/dailies/attempts.ts";
import type { Ratings } from "../../competition/ratings/ratings.ts";
import { findTournament } from "../../competition/tournaments/rows.ts";
import type { Tournaments } from "../../competition/tournaments/tournaments.ts";
import { audit } from "../../platform/audit/audit.ts";
import { inSnapshot } from "../../platform/database/reader.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { gameParams, idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { WallClock } from "../../platform/time/wall-clock.ts";
import type { Variant } from "../../play/catalogue/catalogue.ts";
import type { GameCore } from "../../play/core.ts";
import { boardCsv, CSV_DOWNLOAD, sendCsv, standingsCsv } from "./csv.ts";

interface Needs {
  readonly core: GameCore;
  readonly boards: Boards;
  readonly ratings: Ratings;
  readonly tournaments: Tournaments;
}

type Batches = AsyncIterable<BoardEntry[]>;

export function exportRoutes({ core, boards, ratings, tournaments }: Needs): Route[] {
  const {
    store: { db },
    clock,
    games,
  } = core;
  const wallClock = new WallClock(core.settings.timeZone);
  const wholeBoard = (key: string): Batches =>
    inSnapshot(core.settings, (snapshot) => boards.table.stream(snapshot, key));

  /** Such as `scores-weekly-2030-05-13`: with the period's start by the server's clocks, to the minute unless it is midnight. */
  function nameOf({ board, period }: ExportQuery, at: number): string {
    const kind = ({ scores: period, daily: "daily", ratings: "seasonal" } as const)[board];
    if (kind === "all-time") return board;
    const start = new Date(wallClock.readingAt(boards.calendar.periodAt(kind, at).startsAt)).toISOString();
    const date = start.replace(/T(\d\d):(\d\d).*/, "-$1$2").replace(/-0000$/, "");
    return board === "scores" ? `${board}-${kind}-${date}` : `${board}-${date}`;
  }

  async function entriesOf(
    { game: { name: game }, preset, name, edition }: Variant,
    { board, period, at, segment }: ExportQuery & { at: number },
  ): Promise<Batches> {
    if (board === "scores") return boards.stream(game, { preset: name, edition, period, at, segment });
    if (segment !== undefined)
      throw new ApiError("request.invalid", "segment: only score boards have segments");
    if (board === "ratings") return wholeBoard(ratings.boardAt({ game, preset }, at));
    const day = await db
      .selectFrom("dailies")
      .select(["id", "preset", "ends_at"])
      .where("game", "=", game)
      .where("starts_at", "<=", at)
      .orderBy("starts_at", "desc")
      .limit(1)
      .executeTakeFirst();
    if (day === undefined || day.ends_at <= at || day.preset !== preset)
      throw new ApiError("board.no_period", "Nobody played a daily challenge of that preset on that day.");
    return wholeBoard(dailyBoard(day.id));
  }

  return [
    route({
      ...CSV_DOWNLOAD,
      path: "/v1/admin/boards/:game/export",
      summary: "Download a whole score, daily or rating board as CSV",
      params: gameParams,
      query: exportQuerySchema,
      async handle({ params: { game }, query: { board, period, ...choice }, address, response }) {
        const variant = games.boardVariant(game, choice);
        const { preset } = variant;
        const at = choice.at ?? clock.now();
        const entries = await entriesOf(variant, { board, period, at, segment: choice.segment });
        const details = {
          board,
          preset,
          ...(board === "scores" && { period }),
          of: new Date(at).toISOString(),
        };
        await audit(db, { action: "board.export", at: clock.now(), address, subject: game, details });
        return sendCsv(boardCsv(entries), `${game}-${preset}-${nameOf({ board, period }, at)}`, response);
      },
    }),
    route({
      ...CSV_DOWNLOAD,
      path: "/v1/admin/tournaments/:id/export",
      summary: "Download a tournament's standings as CSV",
      params: idParams,
      async handle({ params, address, response }) {
        const { id, name } = await findTournament(db, params.id);
        await audit(db, {
          action: "tournament.export",
          at: clock.now(),
          address,
          subject: id,
          details: { name },
        });
        return sendCsv(standingsCsv(tournaments.allStandings(id)), `tournament-${id}`, response);
      },
    }),
  ];
}
