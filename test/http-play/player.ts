import { randomUUID } from "node:crypto";
import { http } from "../harness/http.ts";

/** A guest with nothing but HTTP. Each request goes to the next of `urls`, as through a balancer. */
export async function httpPlayer(...urls: string[]) {
  let requests = 0;
  const { token, player } = (await http(urls[0]!, "POST", "/v1/auth/guest", { body: {} })).body;
  const send = (method: string, path: string, body?: unknown) =>
    http(urls[requests++ % urls.length]!, method, path, { token, body });
  const post = async (path: string, body: unknown = {}) => (await send("POST", path, body)).body;

  function playing({ session, holder, state }) {
    const request = (seq: number, actions: unknown[]) =>
      send("POST", `/v1/sessions/${session.id}/actions`, { seq, actions, holder });
    const act = async (seq: number, ...actions: unknown[]) => (await request(seq, actions)).body;
    return { id: session.id as string, info: session, holder, state, request, act };
  }

  return {
    id: player.id as string,
    token: token as string,
    send,
    post,
    start: async (game: string, more = {}) =>
      playing(await post("/v1/sessions", { game, holder: randomUUID(), transport: "http", ...more })),
    resume: async (id: string) => playing(await post(`/v1/sessions/${id}/resume`, { transport: "http" })),
  };
}
