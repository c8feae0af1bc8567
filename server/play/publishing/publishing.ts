import { pipeline } from "node:stream/promises";
import * as z from "zod/mini";
import { inlineFolders, readCatalogueFile } from "../../../shared/levels/catalogue-file.ts";
import {
  CATALOGUE_LIMITS,
  catalogueSchema,
  documentQuerySchema,
  progressSchema,
  publicationSchema,
  publishQuerySchema,
  revisionPageSchema,
  revisionsQuerySchema,
  rollbackSchema,
} from "../../../shared/protocol/catalogue.ts";
import type { CatalogueFault } from "../../../shared/protocol/catalogue.ts";
import { packCurveSchema } from "../../../shared/protocol/curve.ts";
import { slugSchema } from "../../../shared/protocol/scalars.ts";
import type { Feature } from "../../platform/core.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { DISK } from "../../platform/json/json-file.ts";
import { StartupError } from "../../platform/settings.ts";
import { readHistory } from "../catalogue/revisions.ts";
import { catalogueRoutes } from "../catalogue/routes.ts";
import type { GameCore } from "../core.ts";
import { curveOf } from "./curve.ts";
import { Publisher } from "./publisher.ts";

/** Puts the latest revision in force, after publishing the `catalogue` setting if that has changed. */
export async function createPublishing(core: GameCore): Promise<Feature> {
  const publisher = await Publisher.open(core);
  await publishSetting(core, publisher).catch(async (error: unknown) => {
    await publisher.close();
    throw error;
  });
  const routes = [...catalogueRoutes(core.games), ...publishingRoutes(core, publisher)];
  return { routes, close: () => publisher.close() };
}

async function publishSetting({ settings, games, log }: GameCore, publisher: Publisher): Promise<void> {
  const { catalogue } = settings;
  if (catalogue === undefined) return;
  const rules = games.modules.map(({ game }) => game);
  const read =
    typeof catalogue === "string"
      ? await readCatalogueFile(DISK, catalogue, rules)
      : { ok: true as const, value: await inlineFolders(DISK, catalogue, ".", rules, () => "catalogue") };
  if (!read.ok) throw new StartupError(`The catalogue cannot be read: ${read.message}`);
  const { document, faults, warnings, describe } = read.value;
  function refuse(found: readonly CatalogueFault[]): never {
    const lines = [...faults, ...found.map(describe)];
    throw new StartupError(`The catalogue has faults, so nothing was changed:\n  ${lines.join("\n  ")}`);
  }
  const publication = await publisher
    .publish(Buffer.from(JSON.stringify(document)), { origin: "start", dryRun: faults.length > 0 })
    .catch((error: unknown) => {
      if (error instanceof ApiError && error.details.faults) refuse(error.details.faults);
      throw error;
    });
  if (faults.length > 0) refuse([]);
  for (const warning of [...warnings, ...publication.warnings.map(describe)]) log.warn(warning);
}

function publishingRoutes({ store, games }: GameCore, publisher: Publisher): Route[] {
  const sendsDocument = {
    access: "operator",
    roles: ["publish"],
    // The same document again changes nothing.
    once: false,
    query: publishQuerySchema,
    upload: { schema: catalogueSchema, maxBytes: CATALOGUE_LIMITS.bytes },
    reply: publicationSchema,
  } as const;
  return [
    route({
      ...sendsDocument,
      method: "put",
      path: "/v1/admin/catalogue",
      summary: "Publish the catalogue: measure its new presets, prove its new levels and put it in force",
      handle: ({ upload, query, address }) =>
        publisher.publish(upload, { ...query, origin: "request", address }),
    }),
    route({
      ...sendsDocument,
      method: "post",
      path: "/v1/admin/catalogue/dry-run",
      summary: "Check a catalogue in full, and tell what publishing it would change",
      handle: ({ upload, query }) => publisher.publish(upload, { ...query, origin: "request", dryRun: true }),
    }),
    route({
      method: "post",
      path: "/v1/admin/catalogue/rollback",
      summary: "Publish an earlier revision again",
      access: "operator",
      roles: ["publish"],
      query: publishQuerySchema,
      body: rollbackSchema,
      reply: publicationSchema,
      handle: ({ body: { revision, dryRun }, query, address }) =>
        publisher.rollBack(revision, { ...query, dryRun, address }),
    }),
    route({
      method: "get",
      path: "/v1/admin/catalogue",
      summary: "Read the document in force, or that of an earlier revision",
      access: "operator",
      roles: ["publish"],
      query: documentQuerySchema,
      reply: catalogueSchema,
      async handle({ query, response }) {
        const pieces = await publisher.document(query.revision);
        await pipeline(pieces, response.type("json"));
        // It has been sent already.
        return { games: {} };
      },
    }),
    route({
      method: "get",
      path: "/v1/admin/catalogue/revisions",
      summary: "List the catalogue's revisions, newest first, with what each changed",
      access: "operator",
      roles: ["publish"],
      query: revisionsQuerySchema,
      reply: revisionPageSchema,
      handle: ({ query }) => readHistory(store.db, query),
    }),
    route({
      method: "get",
      path: "/v1/admin/catalogue/curves/:game/:pack",
      summary: "Read a pack's difficulty, with the levels that are trivial, duplicates or out of order",
      access: "operator",
      roles: ["publish"],
      params: z.object({ game: slugSchema, pack: slugSchema }),
      reply: packCurveSchema,
      handle: ({ params }) => curveOf(store.db, games.pack(params.game, params.pack)),
    }),
    route({
      method: "get",
      path: "/v1/admin/catalogue/progress/:id",
      summary: "Read how far a publication or a dry run has come",
      access: "operator",
      roles: ["publish"],
      params: idParams,
      reply: progressSchema,
      handle: ({ params }) => publisher.progress(params.id),
    }),
  ];
}
