import * as z from "zod";
import {
  analyticsExportSchema,
  dayAnalyticsSchema,
  dayRangeSchema,
  packAnalyticsSchema,
  presetAnalyticsSchema,
} from "../../../shared/protocol/analytics.ts";
import type { AnalyticsExport } from "../../../shared/protocol/analytics.ts";
import { slugSchema } from "../../../shared/protocol/scalars.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Core } from "../../platform/core.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { CSV_DOWNLOAD, sendCsv } from "../console/csv.ts";
import type { Analytics } from "./analytics.ts";
import { daysCsv, levelsCsv, presetsCsv } from "./csv.ts";

const reading = { method: "get", access: "operator", roles: ["publish"] } as const;

export function analyticsRoutes({ store, clock }: Core, analytics: Analytics): Route[] {
  return [
    route({
      ...reading,
      path: "/v1/admin/analytics/days",
      summary: "Count each day's players and games",
      query: dayRangeSchema,
      reply: dayAnalyticsSchema,
      handle: ({ query }) => analytics.days(query),
    }),
    route({
      ...reading,
      path: "/v1/admin/analytics/presets",
      summary: "Read the win rate and duration of each preset in each mode",
      query: dayRangeSchema,
      reply: presetAnalyticsSchema,
      handle: ({ query }) => analytics.presets(query),
    }),
    route({
      ...reading,
      path: "/v1/admin/analytics/games/:game/packs/:pack",
      summary: "Read how each level of a pack is played, beside its simulated difficulty",
      params: z.object({ game: slugSchema, pack: slugSchema }),
      reply: packAnalyticsSchema,
      handle: ({ params }) => analytics.pack(params.game, params.pack),
    }),
    route({
      ...CSV_DOWNLOAD,
      path: "/v1/admin/analytics/export",
      summary: "Download the figures of days, presets or a pack's levels as CSV",
      query: analyticsExportSchema,
      async handle({ query, address, response }) {
        const { name, csv, catchingUp } = await fileOf(analytics, query);
        await audit(store.db, { action: "analytics.export", at: clock.now(), address, subject: name });
        return sendCsv(csv, catchingUp ? `${name}-incomplete` : name, response);
      },
    }),
  ];
}

async function fileOf(
  analytics: Analytics,
  { table, game, pack, ...range }: AnalyticsExport,
): Promise<{ name: string; csv: AsyncIterable<string>; catchingUp: boolean }> {
  if (table === "levels") {
    if (game === undefined || pack === undefined || (range.from ?? range.to ?? range.days) !== undefined)
      throw new ApiError("request.invalid", "The table of levels takes a game and a pack, and no days.");
    const { levels, catchingUp } = await analytics.pack(game, pack);
    return { name: `${game}-${pack}-levels`, csv: levelsCsv(levels), catchingUp };
  }
  if ((game ?? pack) !== undefined)
    throw new ApiError("request.invalid", `The table of ${table} takes no game or pack.`);
  const reply = await analytics[table](range);
  const csv = "days" in reply ? daysCsv(reply.days) : presetsCsv(reply.presets);
  return { name: `${table}-${reply.from}-to-${reply.to}`, csv, catchingUp: reply.catchingUp };
}
