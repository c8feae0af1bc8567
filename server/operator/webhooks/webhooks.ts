import * as z from "zod/mini";
import {
  issuedWebhookSchema,
  newWebhookSchema,
  resumeWebhookSchema,
  webhookListSchema,
  webhookSchema,
} from "../../../shared/protocol/webhooks.ts";
import type { Core, Feature } from "../../platform/core.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import { FeedNumbers } from "../feed/numbering.ts";
import { Deliveries } from "./deliveries.ts";
import { createWebhook, deleteWebhook, listWebhooks, resumeWebhook } from "./endpoints.ts";

export function createWebhooks(core: Core): Feature {
  const { store, clock } = core;
  const deliveries = new Deliveries(core);
  return {
    close: () => deliveries.close(),
    routes: [
      route({
        method: "get",
        path: "/v1/admin/webhooks",
        summary: "List the webhooks, with how far each has come",
        access: "operator",
        reply: webhookListSchema,
        handle: async () => ({ webhooks: await listWebhooks(store.db, await FeedNumbers.read(store.db)) }),
      }),
      route({
        method: "post",
        path: "/v1/admin/webhooks",
        summary: "Have the feed's items sent to an address, signed and in order",
        access: "operator",
        body: newWebhookSchema,
        reply: issuedWebhookSchema,
        async handle({ body, address, keep }) {
          const numbers = await FeedNumbers.read(store.db);
          return store.transaction(async (tx) =>
            keep(tx, await createWebhook(tx, numbers, body, { at: clock.now(), address })),
          );
        },
      }),
      route({
        method: "post",
        path: "/v1/admin/webhooks/:id/resume",
        summary: "Try a failing or paused webhook now, from where it is or from another cursor",
        access: "operator",
        params: idParams,
        body: resumeWebhookSchema,
        reply: webhookSchema,
        async handle({ params, body, address, keep }) {
          const numbers = await FeedNumbers.read(store.db);
          return store.transaction(async (tx) =>
            keep(tx, await resumeWebhook(tx, numbers, { ...params, ...body }, { at: clock.now(), address })),
          );
        },
      }),
      route({
        method: "delete",
        path: "/v1/admin/webhooks/:id",
        summary: "Remove a webhook",
        access: "operator",
        params: idParams,
        reply: z.strictObject({}),
        handle: ({ params, address, keep }) =>
          store.transaction(async (tx) => {
            await deleteWebhook(tx, params.id, { at: clock.now(), address });
            return keep(tx, {});
          }),
      }),
    ],
  };
}
