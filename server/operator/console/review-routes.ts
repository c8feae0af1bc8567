import * as z from "zod/mini";
import { correctionSchema, remarksSchema } from "../../../shared/protocol/admin.ts";
import { reviewPageSchema, reviewQuerySchema } from "../../../shared/protocol/integrity.ts";
import { replaySchema } from "../../../shared/replay/format.ts";
import { stepsOf } from "../../../shared/replay/steps.ts";
import type { Integrity } from "../../fair-play/fair-play.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import type { GameCore } from "../../play/core.ts";
import type { Proof } from "../../play/proof/proof.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import type { Settlement } from "../../play/results/settlement.ts";
import { correct } from "./corrections.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly settlement: Settlement;
  readonly integrity: Integrity;
  readonly proof: Proof;
}

const typedSchema = z.looseObject({ type: z.string() });
const stepListSchema = z.object({
  steps: z.readonly(
    z.array(
      z.object({
        action: z.nullable(typedSchema),
        events: z.readonly(z.array(typedSchema)),
        view: z.unknown(),
        at: z.number(),
        score: z.number(),
      }),
    ),
  ),
});

const CORRECTIONS = [
  ["release", "Accept a held result, or restore a void one"],
  ["void", "Void a result, correcting the boards and the ratings"],
] as const;

export function reviewRoutes(services: Needs): Route[] {
  return [
    route({
      method: "get",
      path: "/v1/admin/reviews",
      summary: "List the players who wait for review, those with most at stake first",
      access: "operator",
      roles: ["moderate"],
      query: reviewQuerySchema,
      reply: reviewPageSchema,
      handle: ({ query }) => services.integrity.queue(query),
    }),
    route({
      method: "get",
      path: "/v1/admin/results/:id/replay",
      summary: "Read a finished session's replay, even while others can still play its deal",
      access: "operator",
      roles: ["moderate"],
      params: idParams,
      reply: replaySchema,
      handle: ({ params }) => services.proof.replay(params.id),
    }),
    route({
      method: "get",
      path: "/v1/admin/results/:id/steps",
      summary: "Read the view after each action of a finished session; none if its rules have been withdrawn",
      access: "operator",
      roles: ["moderate"],
      params: idParams,
      reply: stepListSchema,
      async handle({ params }) {
        const games = services.core.games.modules.map(({ game }) => game);
        const played = stepsOf(await services.proof.replay(params.id), games);
        return { steps: played.ok ? played.steps : [] };
      },
    }),
    ...CORRECTIONS.map(([verb, summary]) =>
      route({
        method: "post",
        path: `/v1/admin/results/:id/${verb}`,
        summary,
        access: "operator",
        roles: ["moderate"],
        params: idParams,
        body: remarksSchema,
        reply: correctionSchema,
        handle: ({ params, body, address }) => correct(services, verb, params.id, { ...body, address }),
      }),
    ),
  ];
}
