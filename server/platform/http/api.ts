import cors from "cors";
import express from "express";
import type { Request, RequestHandler, Router } from "express";
import { jsonSizeFault } from "../../../shared/levels/json-size.ts";
import type { JsonLimits } from "../../../shared/levels/json-size.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import { MAX_BODY_BYTES } from "../../../shared/protocol/limits.ts";
import type { KeyHolder } from "../../../shared/protocol/operator-keys.ts";
import { mayAct } from "../../../shared/protocol/roles.ts";
import { actingKey } from "../audit/acting-key.ts";
import type { Core } from "../core.ts";
import type { Revocations } from "../realtime/revocations.ts";
import { addressKey } from "./address.ts";
import { ApiError } from "./api-error.ts";
import { Idempotency, keepNothing } from "./idempotency.ts";
import type { Keep } from "./idempotency.ts";
import { parseRequest } from "./parse-request.ts";
import type { PassHolder } from "./pass.ts";
import { rolesOf, takesIdempotencyKey } from "./route.ts";
import type { Route } from "./route.ts";
import { Throttle } from "./throttle.ts";
import { readUpload } from "./upload.ts";

/** Each throws the API's error for a token that does not hold. */
export interface Gatekeepers {
  player(token: string, address: string, evenIfBanned?: boolean): Promise<Player>;
  playerAgain(token: string, address: string, holder: PassHolder): Promise<Player>;
  operator(token: string | undefined, address: string): Promise<KeyHolder>;
}

/** What every request goes through. */
interface Stages {
  readonly gatekeepers: Gatekeepers;
  readonly throttle: Throttle;
  readonly idempotency: Idempotency;
  readonly revocations: Revocations;
}

/** A day, so that a game on another origin does not send a preflight before every request. */
const PREFLIGHT_SECONDS = 86_400;

/** Ten times what the largest level has, and parsed in a few milliseconds. */
const BODY_LIMITS: JsonLimits = { values: 20_000, structures: 20_000 };

const NO_UPLOAD = new Uint8Array();

export function apiRouter(core: Core, gatekeepers: Gatekeepers, routes: readonly Route[]): Router {
  const router = express.Router();
  const { origins } = core.settings;
  // Tokens travel in a header and never in a cookie, so any origin is safe to allow.
  router.use(["/v1", "/.well-known"], cors({ origin: origins ?? "*", maxAge: PREFLIGHT_SECONDS }));
  if (origins) router.use("/v1", onlyFrom(origins));
  // Whatever the content type, since `curl -d` sends JSON as a form. It is parsed in its turn.
  const text = express.text({ limit: MAX_BODY_BYTES, type: () => true, inflate: false });
  const { revocations } = core.realtime;
  const stages = {
    gatekeepers,
    revocations,
    throttle: new Throttle(core),
    idempotency: new Idempotency(core),
  };
  // Express tries the routes one by one.
  for (const route of routes.toSorted((a, b) => Number(!a.passHolder) - Number(!b.passHolder))) {
    router[route.method](route.path, route.body ? [text] : [], handlerFor(stages, route));
  }
  return router;
}

function handlerFor(
  { gatekeepers, throttle, idempotency, revocations }: Stages,
  route: Route,
): RequestHandler {
  return async (request, response) => {
    const address = addressKey(request.ip);
    const [identity] = await Promise.allSettled([identify(gatekeepers, route, request, address)]);
    const { player = null, operator = null } = identity.status === "fulfilled" ? identity.value : {};

    async function handle(keep: Keep<unknown>): Promise<unknown> {
      if (identity.status === "rejected") throw identity.reason;
      const reply = route.handle({
        player: route.access === "public" ? null : player,
        operator,
        params: route.params && parseRequest(route.params, request.params),
        query: route.query && parseRequest(route.query, request.query),
        body: route.body && parseRequest(route.body, jsonOf(request, route.bodyLimits)),
        upload: route.upload ? await readUpload(request, route.upload.maxBytes) : NO_UPLOAD,
        address,
        response,
        keep,
      });
      return route.longPoll && player ? revocations.unlessRevoked(player, reply) : reply;
    }

    async function serve(): Promise<void> {
      response.setHeader("Cache-Control", "no-store");
      const key = takesIdempotencyKey(route) ? request.get("Idempotency-Key") : undefined;
      // A repeat is answered even if its token is refused, since the first request may have revoked it.
      const reply = await (key === undefined
        ? handle(keepNothing)
        : idempotency.once(key, fingerprintOf(request), handle));
      if (response.headersSent) return;
      response.setHeader("Content-Type", route.contentType ?? "application/json; charset=utf-8");
      response.end(route.contentType ? reply : JSON.stringify(reply));
    }

    await (operator
      ? actingKey.run(operator.name, serve)
      : throttle.run(route, { address, playerId: player?.id ?? null }, serve));
  };
}

async function identify(
  gatekeepers: Gatekeepers,
  route: Route,
  request: Request,
  address: string,
): Promise<{ player?: Player | null; operator?: KeyHolder }> {
  const { access, evenIfBanned, method, addressLimit } = route;
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  if (access === "operator") {
    const operator = await gatekeepers.operator(token, address);
    const roles = rolesOf(route);
    if (mayAct(operator.roles, roles)) return { operator };
    throw new ApiError(
      "operator.forbidden",
      `This needs the role ${roles.join(" or ")}, which the key ${operator.name} lacks.`,
    );
  }
  if (access === "public") {
    // A token changes nothing here but whose limit a read counts against.
    const counts = token !== undefined && method === "get" && addressLimit !== undefined;
    return counts ? { player: await gatekeepers.player(token, address).catch(() => null) } : {};
  }
  if (token !== undefined) {
    const holder = route.passHolder?.(request.params);
    if (holder) return { player: await gatekeepers.playerAgain(token, address, holder) };
    return { player: await gatekeepers.player(token, address, evenIfBanned) };
  }
  if (access === "optional") return {};
  throw new ApiError("auth.missing");
}

function jsonOf({ body }: Request, limits = BODY_LIMITS): unknown {
  // It is missing, or a host app has parsed it already.
  if (typeof body !== "string" || body === "") return body || {};
  const tooLarge = jsonSizeFault(body, limits);
  if (tooLarge !== null) throw new ApiError("request.invalid", `The body ${tooLarge}.`);
  try {
    return JSON.parse(body);
  } catch {
    throw new ApiError("request.invalid", "The body is not a JSON object.");
  }
}

function fingerprintOf({ method, url, headers, body }: Request): string {
  return JSON.stringify([method, url, headers.authorization, body]);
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
