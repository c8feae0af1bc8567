import * as z from "zod";
import type { Player } from "../../../shared/protocol/accounts.ts";
import {
  createMatchRequestSchema,
  joinRequestSchema,
  matchInfoSchema,
  matchListSchema,
  matchPollRequestSchema,
  matchPollSchema,
  matchSeatSchema,
  queuePollRequestSchema,
  queuePollSchema,
  queueRequestSchema,
  readyRequestSchema,
  ticketSchema,
  viewerSchema,
} from "../../../shared/protocol/matches.ts";
import type { MatchInfo, MatchList } from "../../../shared/protocol/matches.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import { pageSizeSchema } from "../../../shared/protocol/paging.ts";
import { idSchema } from "../../../shared/protocol/scalars.ts";
import type { Core } from "../../platform/core.ts";
import type { Db } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { makeTimeCursor, pageOf, parseTimeCursor } from "../../platform/http/paging.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import { parseCode } from "../../platform/typed-code.ts";
import { START_LIMIT } from "../../play/sessions/routes.ts";
import { describeMatch, describeMatches } from "./describe.ts";
import type { Lobbies } from "./lobbies.ts";
import type { MatchRooms } from "./match-rooms.ts";
import type { Queue } from "./queue.ts";
import { findMatch } from "./rows.ts";
import type { MatchRow } from "./tables.ts";

/** Per player. Links to a queue and a match that each drop twice a second still get through. */
const COMMAND_LIMIT: Limit = { name: "match", points: 120, seconds: 10 };
/** Per player. Far more lobbies and mistyped codes than a person makes. */
const INVITE_LIMIT: Limit = { name: "invite", points: 30, seconds: 60 };

const listQuery = z.strictObject({
  cursor: z
    .string()
    .regex(/^\d{1,15}\.[\w-]{1,64}$/, "expected an earlier page's `next`")
    .optional(),
  limit: pageSizeSchema,
});

export interface MatchParts {
  readonly queue: Queue;
  readonly lobbies: Lobbies;
  readonly rooms: MatchRooms;
  leave(playerId: string, match: MatchRow): Promise<void>;
}

export function matchRoutes(
  { store: { db }, limits, clock }: Core,
  { queue, lobbies, rooms, leave }: MatchParts,
): Route[] {
  const shown = (row: MatchRow, player: Player): Promise<MatchInfo> =>
    describeMatch(db, row, player.id, clock.now());

  /** Someone else's match is "not found", unless the caller knows its code. */
  async function visible(
    player: Player,
    id: string,
    code?: string,
  ): Promise<{ row: MatchRow; match: MatchInfo }> {
    await limits.spend(COMMAND_LIMIT, player.id);
    const row = await findMatch(db, id);
    const match = row && (await shown(row, player));
    const invited = code !== undefined && row?.code === parseCode(code);
    if (row && match && (invited || match.players.some(({ playerId }) => playerId === player.id)))
      return { row, match };
    throw new ApiError("match.not_found");
  }

  return [
    route({
      method: "post",
      path: "/v1/queue",
      summary: "Queue for a live duel, or ask what became of your ticket",
      access: "player",
      body: queueRequestSchema,
      reply: ticketSchema,
      async handle({ player, body }) {
        await limits.spend(COMMAND_LIMIT, player.id);
        return queue.join(player, body);
      },
    }),
    route({
      method: "post",
      path: "/v1/queue/poll",
      summary: "Queue for a live duel without a socket, and wait up to 20 s for an opponent",
      access: "player",
      longPoll: true,
      body: queuePollRequestSchema,
      reply: queuePollSchema,
      async handle({ player, body, response }) {
        await limits.spend(COMMAND_LIMIT, player.id);
        return queue.poll(player.id, body, response);
      },
    }),
    route({
      method: "delete",
      path: "/v1/queue",
      summary: "Leave the queue; with `holder`, only if the ticket is still that holder's",
      access: "player",
      query: z.object({ holder: z.optional(idSchema) }),
      reply: z.object({ left: z.boolean() }),
      handle: async ({ player, query }) => ({ left: await queue.leave(player.id, query.holder) }),
    }),
    route({
      method: "post",
      path: "/v1/matches",
      summary: "Open the lobby of a private match",
      access: "player",
      addressLimit: START_LIMIT,
      once: true,
      body: createMatchRequestSchema,
      reply: matchInfoSchema,
      async handle({ player, body, keep }) {
        await limits.spend(INVITE_LIMIT, player.id);
        return lobbies.create(player.id, body, keep);
      },
    }),
    route({
      method: "post",
      path: "/v1/matches/join",
      summary: "Join a private match by its code, or find it as a spectator",
      access: "player",
      addressLimit: START_LIMIT,
      body: joinRequestSchema,
      reply: matchInfoSchema,
      async handle({ player, body }) {
        await limits.spend(INVITE_LIMIT, player.id);
        const row = await lobbies.find(body.code);
        return shown(body.spectate ? row : await lobbies.join(player.id, row), player);
      },
    }),
    route({
      method: "get",
      path: "/v1/matches/:id",
      summary: "Read a match",
      access: "player",
      params: idParams,
      query: viewerSchema,
      reply: matchInfoSchema,
      handle: async ({ player, params, query }) => (await visible(player, params.id, query.code)).match,
    }),
    route({
      method: "post",
      path: "/v1/matches/:id/seat",
      summary: "Reserve a seat in a match's room",
      access: "player",
      params: idParams,
      body: viewerSchema,
      reply: matchSeatSchema,
      async handle({ player, params, body }) {
        const { row, match } = await visible(player, params.id, body.code);
        const seat = row.live && MODES[row.mode].live ? await rooms.seat(match, player) : null;
        return { match, playerId: player.id, seat, now: clock.now() };
      },
    }),
    route({
      method: "post",
      path: "/v1/matches/:id/poll",
      summary:
        "Be at a match without a socket, and wait up to 20 s for it or its players' progress to change",
      access: "player",
      longPoll: true,
      params: idParams,
      body: matchPollRequestSchema,
      reply: matchPollSchema,
      handle: async ({ player, params, body, response }) =>
        rooms.poll(await visible(player, params.id, body.code), player.id, body.cursor, response),
    }),
    route({
      method: "post",
      path: "/v1/matches/:id/ready",
      summary: "Say whether you are ready, in a private match's lobby",
      access: "player",
      params: idParams,
      body: readyRequestSchema,
      reply: matchInfoSchema,
      async handle({ player, params, body }) {
        const { row } = await visible(player, params.id);
        return shown(await lobbies.ready(player.id, row, body.ready), player);
      },
    }),
    route({
      method: "post",
      path: "/v1/matches/:id/leave",
      summary: "Give up your place in a match, or resign your session in it and decline its rematch",
      access: "player",
      params: idParams,
      reply: z.object({ left: z.literal(true) }),
      async handle({ player, params }) {
        const { row } = await visible(player, params.id);
        await lobbies.declineRematch(player.id, row);
        await leave(player.id, row);
        return { left: true as const };
      },
    }),
    route({
      method: "post",
      path: "/v1/matches/:id/rematch",
      summary: "Open or join the rematch of a private match",
      access: "player",
      params: idParams,
      reply: matchInfoSchema,
      async handle({ player, params }) {
        const { row } = await visible(player, params.id);
        return shown(await lobbies.rematch(player.id, row), player);
      },
    }),
    route({
      method: "get",
      path: "/v1/me/matches",
      summary: "List your duels and private matches",
      access: "player",
      query: listQuery,
      reply: matchListSchema,
      handle: ({ player, query }) => listMatches(db, player.id, query, clock.now()),
    }),
  ];
}

async function listMatches(
  db: Db,
  playerId: string,
  { cursor, limit }: z.output<typeof listQuery>,
  now: number,
): Promise<MatchList> {
  const rows = await db
    .selectFrom("match_players")
    .innerJoin("matches", "matches.id", "match_players.match_id")
    .selectAll("matches")
    .select("joined_at")
    .where("player_id", "=", playerId)
    .$if(cursor !== undefined, (query) =>
      query.where((eb) =>
        eb(eb.refTuple("joined_at", "match_id"), "<", eb.tuple(...parseTimeCursor(cursor!))),
      ),
    )
    .orderBy("joined_at", "desc")
    .orderBy("match_id", "desc")
    .limit(limit + 1)
    .execute();
  const { page, next } = pageOf(rows, limit, ({ joined_at, id }) => makeTimeCursor(joined_at, id));
  return { matches: await describeMatches(db, page, playerId, now), next, now };
}
