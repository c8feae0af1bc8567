import express from "express";
import type { Express } from "express";
import helmet from "helmet";
import type { Core } from "../core.ts";
import { apiRouter } from "./api.ts";
import type { Gatekeepers } from "./api.ts";
import { errorHandler } from "./error-handler.ts";
import { explainSharedLimits, readForwarding } from "./proxy.ts";
import type { Route } from "./route.ts";
import { siteRouter } from "./site.ts";

export function createApp(core: Core, gatekeepers: Gatekeepers, routes: readonly Route[]): Express {
  const app = express();
  app.disable("x-powered-by");
  const { trustProxy } = core.settings;
  const [first] = trustProxy;
  if (first !== undefined) app.set("trust proxy", /^\d+$/.test(first) ? Number(first) : trustProxy);
  app.use(readForwarding(core));
  app.use("/v1", helmet.xContentTypeOptions());
  app.use(apiRouter(core, gatekeepers, routes));
  app.use(siteRouter(core));
  app.use(explainSharedLimits(core), errorHandler(core.log));
  return app;
}
