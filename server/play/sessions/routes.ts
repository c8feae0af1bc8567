import {
  admissionSchema,
  batchSchema,
  playStateSchema,
  resumeRequestSchema,
  sessionInfoSchema,
  startRequestSchema,
} from "../../../shared/protocol/sessions.ts";
import type { Core } from "../../platform/core.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import type { Sessions } from "./sessions.ts";

/** A school of 200 on one address, each starting a game every 20 seconds. */
export const START_LIMIT: Limit = { name: "start", points: 600, seconds: 60 };
/** A link that drops twice a second still gets through. */
const RESUME_LIMIT: Limit = { name: "resume", points: 60, seconds: 10 };

export function sessionRoutes({ limits }: Core, sessions: Sessions): Route[] {
  return [
    route({
      method: "post",
      path: "/v1/sessions/:id/actions",
      summary: "Play actions without a socket, or with none read the position and its legal actions",
      access: "player",
      passHolder: ({ id }) => sessions.batches.passHolderOf(String(id)),
      params: idParams,
      body: batchSchema,
      reply: playStateSchema,
      handle: ({ player, params, body, address }) =>
        sessions.batches.play(player.id, params.id, body, address),
    }),
    route({
      method: "post",
      path: "/v1/sessions",
      summary: "Start a session, to play in its room or over HTTP",
      access: "player",
      addressLimit: START_LIMIT,
      body: startRequestSchema,
      reply: admissionSchema,
      handle: ({ player, body, address }) => sessions.start(player, body, address),
    }),
    route({
      method: "post",
      path: "/v1/sessions/:id/resume",
      summary: "Take hold of an open session, or read how a finished one ended",
      access: "player",
      params: idParams,
      body: resumeRequestSchema,
      reply: admissionSchema,
      async handle({ player, params, body, address }) {
        await limits.spend(RESUME_LIMIT, `${player.id} ${params.id}`);
        return sessions.resume(player, params.id, body, address);
      },
    }),
    route({
      method: "get",
      path: "/v1/sessions/:id",
      summary: "Read one of your sessions, with its result, without taking it over",
      access: "player",
      params: idParams,
      reply: sessionInfoSchema,
      handle: ({ player, params }) => sessions.read(player, params.id),
    }),
  ];
}
