import * as z from "zod";
import type { $ZodType, JSONSchema } from "zod/v4/core";
import { errorBodySchema, ERRORS } from "../../../shared/protocol/errors.ts";
import { IDEMPOTENCY_KEY } from "./idempotency.ts";
import { rolesOf, route, takesIdempotencyKey } from "./route.ts";
import type { Access, Route } from "./route.ts";

const SECURITY: Readonly<Record<Exclude<Access, "operator">, readonly object[]>> = {
  public: [],
  optional: [{}, { player: [] }],
  player: [{ player: [] }],
};

const SECURITY_SCHEMES = {
  player: {
    type: "http",
    scheme: "bearer",
    description: "A token from `/v1/auth`, or a JWT of the studio's own.",
  },
  operator: {
    type: "http",
    scheme: "bearer",
    description: "An operator's key that has one of the roles named, or `everything`.",
  },
};

const REFUSAL = { $ref: "#/components/responses/Refusal" };

const IDEMPOTENCY_HEADER = {
  name: "Idempotency-Key",
  in: "header",
  required: false,
  description:
    "A new random value for each thing that you mean to do, such as a UUID. For a day, a request with the same key, token and body does nothing more, and gets the first one's reply. Keep it as secret as that reply.",
  schema: { type: "string", pattern: IDEMPOTENCY_KEY.source },
};

/** Serves the description of `routes` and of itself. It is built at the first request, to keep starting quick. */
export function openApiRoutes(routes: readonly Route[]): Route[] {
  let document: Record<string, unknown> | undefined;
  const own: Route = route({
    method: "get",
    path: "/v1/openapi.json",
    summary: "Read this description of the API",
    access: "public",
    reply: z.record(z.string(), z.unknown()),
    handle: () => (document ??= describeApi([...routes, own])),
  });
  return [own];
}

function describeApi(routes: readonly Route[]): Record<string, unknown> {
  const paths: Record<string, Record<string, object>> = {};
  for (const each of routes)
    (paths[each.path.replace(/:(\w+)/g, "{$1}")] ??= {})[each.method] = describeOperation(each);
  const codes = Object.entries(ERRORS).map(([code, [status, message]]) => ({ code, status, message }));
  return {
    openapi: "3.1.0",
    info: {
      title: "Fairdeal",
      version: "1",
      description: [
        "Times are milliseconds since 1970. After status 429 or 503, the same request may succeed later.",
        "",
        "| Error code | Status | Meaning |",
        "|---|---|---|",
        ...codes.map(({ code, status, message }) => `| \`${code}\` | ${status} | ${message} |`),
      ].join("\n"),
    },
    paths,
    components: {
      securitySchemes: SECURITY_SCHEMES,
      schemas: { Error: jsonSchema(errorBodySchema, "output") },
      responses: {
        Refusal: {
          description: "A refusal. Its code is stable; its message is for people.",
          headers: {
            "Retry-After": {
              description: "Seconds until a refusal that time will lift.",
              schema: { type: "integer" },
            },
          },
          content: { "application/json": { schema: { $ref: "#/components/schemas/Error" } } },
        },
      },
    },
    "x-error-codes": codes,
  };
}

function describeOperation(operation: Route): object {
  const {
    method,
    path,
    summary,
    access,
    evenIfBanned,
    addressLimit,
    params,
    query,
    body = operation.upload?.schema,
    reply,
    contentType,
  } = operation;
  const [mediaType] = (contentType ?? "application/json").split(";");
  const words =
    path
      .replace(/^\/v1/, "")
      .replaceAll(":", "by/")
      .match(/[a-z0-9]+/gi) ?? [];
  return {
    operationId: method + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(""),
    tags: [path.startsWith("/v1/") ? /\w+/.exec(path.slice("/v1/".length))![0] : "server"],
    summary: evenIfBanned ? `${summary} (also while banned)` : summary,
    description:
      addressLimit &&
      `At most ${addressLimit.points} requests in ${addressLimit.seconds} seconds from one address.`,
    security:
      access === "operator" ? rolesOf(operation).map((role) => ({ operator: [role] })) : SECURITY[access],
    parameters: [
      ...describeParameters(params, "path"),
      ...describeParameters(query, "query"),
      ...(takesIdempotencyKey(operation) ? [IDEMPOTENCY_HEADER] : []),
    ],
    requestBody: body && {
      // A missing body is read as an empty object.
      required: !z.safeParse(body, {}).success,
      content: { "application/json": { schema: jsonSchema(body, "input") } },
    },
    responses: {
      200: { description: "Done.", content: { [mediaType!]: { schema: jsonSchema(reply, "output") } } },
      "4XX": REFUSAL,
      "5XX": REFUSAL,
    },
  };
}

function describeParameters(fields: $ZodType | undefined, place: "path" | "query"): object[] {
  if (fields === undefined) return [];
  const { properties = {}, required = [] } = jsonSchema(fields, "input");
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: place === "path" || required.includes(name),
    schema,
  }));
}

/** OpenAPI 3.1 takes JSON Schema 2020-12 as it is, which is what zod writes. */
function jsonSchema(schema: $ZodType, io: "input" | "output"): JSONSchema.BaseSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return described;
}
