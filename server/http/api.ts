import type { IncomingMessage } from "node:http";
import cors from "cors";
import express from "express";
import type { Request, RequestHandler, Response, Router } from "express";
import type { Player } from "../../shared/protocol/accounts.ts";
import { MAX_BODY_BYTES } from "../../shared/protocol/limits.ts";
import type { Core } from "../core.ts";
import { addressKey } from "./address.ts";
import { ApiError } from "./api-error.ts";
import { Idempotency, keepNothing } from "./idempotency.ts";
import type { Keep } from "./idempotency.ts";
import { parseRequest } from "./parse-request.ts";
import { takesIdempotencyKey } from "./route.ts";
import type { Route } from "./route.ts";

/** Each throws the API's error for a token that does not hold. */
export interface Gatekeepers {
  player(token: string, address: string, evenIfBanned?: boolean): Promise<Player>;
  operator(token: string | undefined, address: string): Promise<void>;
}

/** A day, so that a game on another origin does not send a preflight before every request. */
const PREFLIGHT_SECONDS = 86_400;

/** Bodies as they were sent, by which a repeat is known. */
const rawBodies = new WeakMap<IncomingMessage, Buffer>();

export function apiRouter(core: Core, gatekeepers: Gatekeepers, routes: readonly Route[]): Router {
  const router = express.Router();
  const { origins } = core.settings;
  // Tokens travel in a header and never in a cookie, so any origin is safe to allow.
  router.use(["/v1", "/.well-known"], cors({ origin: origins ?? "*", maxAge: PREFLIGHT_SECONDS }));
  if (origins) router.use("/v1", onlyFrom(origins));
  // Whatever the content type, since `curl -d` sends JSON as a form.
  const json = express.json({
    limit: MAX_BODY_BYTES,
    type: () => true,
    inflate: false,
    verify: (request, _response, bytes) => rawBodies.set(request, bytes),
  });
  const idempotency = new Idempotency(core);
  for (const route of routes) {
    router[route.method](
      route.path,
      route.body ? [json] : [],
      handlerFor(core, gatekeepers, idempotency, route),
    );
  }
  return router;
}

function handlerFor(
  { settings, limits }: Core,
  gatekeepers: Gatekeepers,
  idempotency: Idempotency,
  route: Route,
): RequestHandler {
  async function handle(
    request: Request,
    response: Response,
    address: string,
    keep: Keep<unknown>,
  ): Promise<unknown> {
    return route.handle({
      player: await identify(gatekeepers, route, request, address),
      params: route.params && parseRequest(route.params, request.params),
      query: route.query && parseRequest(route.query, request.query),
      body: route.body && parseRequest(route.body, request.body ?? {}),
      address,
      response,
      keep,
    });
  }

  return async (request, response) => {
    const address = addressKey(request.ip);
    if (route.addressLimit && settings.addressLimits) await limits.spend(route.addressLimit, address);
    response.setHeader("Cache-Control", "no-store");
    const key = takesIdempotencyKey(route) ? request.get("Idempotency-Key") : undefined;
    // A repeat is looked for before the token is checked, since the first request may have revoked it.
    const reply = await (key === undefined
      ? handle(request, response, address, keepNothing)
      : idempotency.once(key, fingerprintOf(request), (keep) => handle(request, response, address, keep)));
    if (response.headersSent) return;
    response.setHeader("Content-Type", route.contentType ?? "application/json; charset=utf-8");
    response.end(route.contentType ? reply : JSON.stringify(reply));
  };
}

async function identify(
  gatekeepers: Gatekeepers,
  { access, evenIfBanned }: Route,
  request: Request,
  address: string,
): Promise<Player | null> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  if (access === "operator") await gatekeepers.operator(token, address);
  if (access === "public" || access === "operator") return null;
  if (token !== undefined) return gatekeepers.player(token, address, evenIfBanned);
  if (access === "optional") return null;
  throw new ApiError("auth.missing");
}

function fingerprintOf(request: Request): string {
  const { method, url, headers } = request;
  return [method, url, headers.authorization, rawBodies.get(request)].join("\n");
}

/** CORS only hides a reply from a page; this also keeps its request from taking effect. */
function onlyFrom(origins: readonly string[]): RequestHandler {
  return (request, _response, next) => {
    const { origin } = request.headers;
    const allowed =
      origin === undefined || origins.includes(origin) || URL.parse(origin)?.host === request.host;
    next(allowed ? undefined : new ApiError("request.origin_refused"));
  };
}
