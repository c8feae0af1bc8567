import type { Request, Response } from "express";
import type { $ZodType, output } from "zod/v4/core";
import type { JsonLimits } from "../../../shared/levels/json-size.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import type { KeyHolder } from "../../../shared/protocol/operator-keys.ts";
import type { Role } from "../../../shared/protocol/roles.ts";
import type { Limit } from "../pacing/limits.ts";
import type { Keep } from "./idempotency.ts";
import type { PassHolder } from "./pass.ts";

/** `optional` takes a player's token if there is one. `operator` takes an operator's key. */
export type Access = "public" | "optional" | "player" | "operator";

type Caller<A extends Access> = A extends "player" ? Player : A extends "optional" ? Player | null : null;

/** One HTTP operation. Its schemas parse the request, type the handler and document the API. */
export interface Route<
  A extends Access = Access,
  Params extends $ZodType = $ZodType,
  Query extends $ZodType = $ZodType,
  Body extends $ZodType = $ZodType,
  Reply extends $ZodType = $ZodType,
> {
  readonly method: "get" | "post" | "put" | "patch" | "delete";
  /** In Express's form, such as `/v1/sessions/:id`. */
  readonly path: string;
  readonly summary: string;
  readonly access: A;
  /** The roles, any one of which lets an operator's key in. If there are none, it needs `everything`. */
  readonly roles?: readonly Role[];
  /** Lets a banned player in too. */
  readonly evenIfBanned?: true;
  /** For a route of play, which is asked so often that it is matched first. Its parameters are not yet parsed. */
  readonly passHolder?: (params: Request["params"]) => PassHolder | undefined;
  readonly addressLimit?: Limit;
  /** Whether it takes an `Idempotency-Key`. Whatever an operator changes does, without saying so. */
  readonly once?: boolean;
  /** Whether its reply may be held back until there is news. */
  readonly longPoll?: true;
  readonly params?: Params;
  readonly query?: Query;
  readonly body?: Body;
  /** For a body that may have more values than a level has. */
  readonly bodyLimits?: JsonLimits;
  /** In place of `body`, for one that is too large to parse on the event loop. It is read once the caller is known. */
  readonly upload?: { readonly schema: $ZodType; readonly maxBytes: number };
  readonly reply: Reply;
  /** For a reply that is not JSON. The handler then returns its text, or ends the response itself. */
  readonly contentType?: string;
  handle(request: {
    readonly player: Caller<A>;
    readonly operator: A extends "operator" ? KeyHolder : null;
    readonly params: output<Params>;
    readonly query: output<Query>;
    readonly body: output<Body>;
    /** Empty unless the route takes one. */
    readonly upload: Uint8Array;
    /** The caller's IPv4 address or IPv6 network. */
    readonly address: string;
    readonly response: Response;
    /** Call it if doing the work twice would do harm. Otherwise the reply is kept after the work. */
    readonly keep: Keep<output<Reply>>;
  }): Promise<output<Reply>> | output<Reply>;
}

export function rolesOf({ roles = [] }: Route): readonly Role[] {
  return roles.length > 0 ? roles : ["everything"];
}

export function takesIdempotencyKey({ once, access, method }: Route): boolean {
  return once ?? (access === "operator" && method !== "get");
}

export function route<
  A extends Access,
  Params extends $ZodType,
  Query extends $ZodType,
  Body extends $ZodType,
  Reply extends $ZodType,
>(definition: Route<A, Params, Query, Body, Reply>): Route {
  return definition as Route;
}
