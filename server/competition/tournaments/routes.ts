import { pageQuerySchema } from "../../../shared/protocol/boards.ts";
import {
  newScheduleSchema,
  newTournamentSchema,
  scheduleListSchema,
  schedulePreviewSchema,
  scheduleSchema,
  scheduleTimingSchema,
  schedulesQuerySchema,
  standingsSchema,
  tournamentDetailSchema,
  tournamentListSchema,
  tournamentSchema,
  tournamentsQuerySchema,
} from "../../../shared/protocol/tournaments.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { START_LIMIT } from "../../play/sessions/routes.ts";
import { BOARD_READ_LIMIT } from "../boards/routes.ts";
import type { Tournaments } from "./tournaments.ts";

export function tournamentRoutes(tournaments: Tournaments): Route[] {
  return [...playerRoutes(tournaments), ...operatorRoutes(tournaments)];
}

function playerRoutes(tournaments: Tournaments): Route[] {
  return [
    route({
      method: "get",
      path: "/v1/tournaments",
      summary: "List current, finished or cancelled tournaments",
      access: "public",
      addressLimit: BOARD_READ_LIMIT,
      query: tournamentsQuerySchema,
      reply: tournamentListSchema,
      handle: ({ query }) => tournaments.list(query),
    }),
    route({
      method: "get",
      path: "/v1/tournaments/:id",
      summary: "Read a tournament, with your rounds and rank",
      access: "optional",
      addressLimit: BOARD_READ_LIMIT,
      params: idParams,
      reply: tournamentDetailSchema,
      handle: ({ params: { id }, player }) => tournaments.get(id, player?.id),
    }),
    route({
      method: "post",
      path: "/v1/tournaments/:id/join",
      summary: "Take a place in a tournament; joining again changes nothing",
      access: "player",
      addressLimit: START_LIMIT,
      params: idParams,
      reply: tournamentDetailSchema,
      handle: ({ params: { id }, player }) => tournaments.join(id, player),
    }),
    route({
      method: "get",
      path: "/v1/tournaments/:id/standings",
      summary: "Read a page of a tournament's live, provisional or final standings",
      access: "public",
      addressLimit: BOARD_READ_LIMIT,
      params: idParams,
      query: pageQuerySchema,
      reply: standingsSchema,
      handle: ({ params: { id }, query }) => tournaments.standings(id, query),
    }),
  ];
}

function operatorRoutes(tournaments: Tournaments): Route[] {
  return [
    route({
      method: "post",
      path: "/v1/admin/tournaments",
      summary: "Create a tournament",
      access: "operator",
      roles: ["publish"],
      body: newTournamentSchema,
      reply: tournamentSchema,
      handle: ({ body, address, keep }) => tournaments.create(body, address, keep),
    }),
    route({
      method: "get",
      path: "/v1/admin/tournaments",
      summary: "List current, finished or cancelled tournaments",
      access: "operator",
      roles: ["publish"],
      query: tournamentsQuerySchema,
      reply: tournamentListSchema,
      handle: ({ query }) => tournaments.list(query),
    }),
    route({
      method: "post",
      path: "/v1/admin/tournaments/:id/end",
      summary: "End a tournament now; rounds that are open play on",
      access: "operator",
      roles: ["publish"],
      params: idParams,
      reply: tournamentSchema,
      handle: ({ params: { id }, address }) => tournaments.end(id, address),
    }),
    route({
      method: "post",
      path: "/v1/admin/tournaments/:id/amend",
      summary: "Apply to final standings the corrections that came after the review window",
      access: "operator",
      roles: ["publish"],
      params: idParams,
      reply: tournamentSchema,
      handle: ({ params: { id }, address }) => tournaments.amend(id, address),
    }),
    route({
      method: "post",
      path: "/v1/admin/tournaments/schedules",
      summary: "Create tournaments on a schedule",
      access: "operator",
      roles: ["publish"],
      body: newScheduleSchema,
      reply: scheduleSchema,
      handle: ({ body, address, keep }) => tournaments.schedules.create(body, address, keep),
    }),
    route({
      method: "get",
      path: "/v1/admin/tournaments/schedules",
      summary: "List the schedules, newest first",
      access: "operator",
      roles: ["publish"],
      query: schedulesQuerySchema,
      reply: scheduleListSchema,
      handle: ({ query }) => tournaments.schedules.list(query),
    }),
    route({
      method: "get",
      path: "/v1/admin/tournaments/schedules/preview",
      summary: "List the next starts of a schedule, without creating it",
      access: "operator",
      roles: ["publish"],
      query: scheduleTimingSchema,
      reply: schedulePreviewSchema,
      handle: ({ query }) => ({ starts: tournaments.schedules.preview(query) }),
    }),
    route({
      method: "post",
      path: "/v1/admin/tournaments/schedules/:id/stop",
      summary: "Stop a schedule and call off its upcoming tournament",
      access: "operator",
      roles: ["publish"],
      params: idParams,
      reply: scheduleSchema,
      handle: ({ params: { id }, address }) => tournaments.schedules.stop(id, address),
    }),
  ];
}
