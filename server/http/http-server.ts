import { createServer, IncomingMessage, ServerResponse } from "node:http";
import type { Server } from "node:http";
import type { Socket } from "node:net";
import type { Express } from "express";

/** Longer than a proxy keeps an idle upstream connection, so that it never sends on one just closed. */
const KEEP_ALIVE_MS = 65_000;
/** Clients wait for each answer before they ask again on a connection. One read can hold a thousand that do not. */
const MAX_PIPELINED = 16;

/**
 * Express swaps the prototype of each request and response, after which V8 runs all the code that
 * touches them on its slow path. This server makes them with that prototype, so the swap changes nothing.
 */
export function httpServerFor(app: Express): Server {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express["request"];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express["response"];
  const unanswered = new WeakMap<Socket, number>();
  return createServer(
    {
      keepAliveTimeout: KEEP_ALIVE_MS,
      IncomingMessage: Request,
      ServerResponse: Response as typeof ServerResponse,
    },
    (request, response) => {
      // A response has no socket while an earlier one on its connection is unfinished.
      const { socket } = request;
      const ahead = response.socket === null ? unanswered.get(socket)! + 1 : 0;
      unanswered.set(socket, ahead);
      if (ahead < MAX_PIPELINED) app(request, response);
      else socket.destroy();
    },
  );
}
