import { createServer, IncomingMessage, ServerResponse } from "node:http";
import type { Server, ServerOptions } from "node:http";
import type { Socket } from "node:net";
import type { Express } from "express";

/** Longer than a proxy keeps an idle upstream connection, so that it never sends on one just closed. */
const KEEP_ALIVE_MS = 65_000;
/** Clients wait for each answer before they ask again on a connection. One read can hold a thousand that do not. */
const MAX_PIPELINED = 16;

export function httpServerFor(app: Express): Server {
  return createServer({ keepAliveTimeout: KEEP_ALIVE_MS, ...messageClassesFor(app) }, (request, response) => {
    if (admitsPipelined(request.socket, response)) app(request, response);
  });
}

/**
 * Express changes the prototype of each request and response to its own, which leaves V8 slow at all that Node then
 * does with them. These are born with it.
 */
function messageClassesFor(app: Express): ServerOptions {
  class Request extends IncomingMessage {}
  class Response<Incoming extends IncomingMessage> extends ServerResponse<Incoming> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express["request"];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express["response"];
  return { IncomingMessage: Request, ServerResponse: Response };
}

/** By connection: the requests that wait behind an unfinished response. */
const pipelined = new WeakMap<Socket, number>();

function admitsPipelined(socket: Socket, response: ServerResponse): boolean {
  // A response is given its socket once those before it have finished.
  if (response.socket !== null) return true;
  const count = (change: number): unknown => pipelined.set(socket, (pipelined.get(socket) ?? 0) + change);
  count(1);
  response.once("socket", () => count(-1));
  if (pipelined.get(socket)! < MAX_PIPELINED) return true;
  // Node would parse all that it has read, even for a closed socket. This private hook makes that an error.
  const { parser } = socket as { parser?: { onIncoming: () => number } };
  if (parser) parser.onIncoming = () => -1;
  socket.destroy();
  return false;
}
